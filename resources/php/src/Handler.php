<?php

declare(strict_types=1);

namespace Idemlab;

/** Runs a design's handle() by the simulator's rules. */
final class Handler
{
    /** @param \Closure $handle the design's function, as in `handle(...)` */
    public function __construct(
        private readonly \Closure $handle,
        private readonly Store $store,
        private readonly Provider $provider,
    ) {
    }

    /** An uncaught exception is logged and gives a 500. A transaction that is left open rolls back. */
    public function answer(Request $request): Response
    {
        try {
            $arguments = [];
            foreach ((new \ReflectionFunction($this->handle))->getParameters() as $parameter) {
                $arguments[] = match (strtolower($parameter->getType()->getName())) {
                    'idemlab\request' => $request,
                    'idemlab\store' => $this->store,
                    'idemlab\provider' => $this->provider,
                    'idemlab\memory' => $memory ??= new Memory(),
                };
            }
            return ($this->handle)(...$arguments);
        } catch (\Throwable $uncaught) {
            info('uncaught ' . $uncaught::class, [
                'message' => $uncaught->getMessage(),
                'at' => "{$uncaught->getFile()}:{$uncaught->getLine()}",
            ]);
            return problem(500, 'internal-error', 'The request could not be completed.');
        } finally {
            $this->store->rollback();
        }
    }
}
