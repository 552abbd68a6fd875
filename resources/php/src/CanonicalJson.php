<?php

declare(strict_types=1);

namespace Idemlab;

/**
 * RFC 8785, except that integers keep all their digits.
 *
 * It works from the text, because json_decode() forgets long integers, repeated members, and whether an
 * empty array was {} or [].
 */
final class CanonicalJson
{
    private const MAX_DEPTH = 64;
    private const PLAIN = JSON_UNESCAPED_SLASHES | JSON_UNESCAPED_UNICODE | JSON_UNESCAPED_LINE_TERMINATORS;
    private const SEPARATORS = " \t\r\n,:";

    private int $offset = 0;

    private function __construct(private readonly string $json)
    {
    }

    /** @throws InvalidRequest if it is not JSON, is nested too deeply, or repeats a member */
    public static function of(string $json): string
    {
        try {
            json_decode($json, true, self::MAX_DEPTH + 1, JSON_THROW_ON_ERROR);
        } catch (\JsonException $fault) {
            throw new InvalidRequest("The body is not valid JSON: {$fault->getMessage()}.");
        }
        $reader = new self($json);
        return $reader->value($reader->token());
    }

    /** The text is known to be valid, so commas and colons tell nothing new. */
    private function token(): string
    {
        $start = $this->offset + strspn($this->json, self::SEPARATORS, $this->offset);
        $end = $start + 1;
        if ($this->json[$start] === '"') {
            while ($this->json[$end += strcspn($this->json, '"\\', $end)] === '\\') {
                $end += 2;
            }
            $end++;
        } elseif (!str_contains('[]{}', $this->json[$start])) {
            $end += strcspn($this->json, self::SEPARATORS . ']}', $end);
        }
        $this->offset = $end;
        return substr($this->json, $start, $end - $start);
    }

    private function value(string $token): string
    {
        return match (true) {
            $token === '{' => $this->members(),
            $token === '[' => $this->elements(),
            $token[0] === '"' => json_encode(json_decode($token), self::PLAIN),
            is_numeric($token) => self::number($token),
            $token === strtolower($token) => $token,
            default => throw new InvalidRequest('The body is not valid JSON: write true, false, null in lower case.'),
        };
    }

    private function elements(): string
    {
        $elements = [];
        while (($token = $this->token()) !== ']') {
            $elements[] = $this->value($token);
        }
        return '[' . implode(',', $elements) . ']';
    }

    private function members(): string
    {
        $members = [];
        while (($token = $this->token()) !== '}') {
            // UTF-8 sorts as UTF-16 does, once U+E000 to U+FFFF are moved after the surrogate pairs.
            $rank = strtr(json_decode($token), "\xEE\xEF", "\xFE\xFF");
            if (isset($members[$rank])) {
                throw new InvalidRequest('The body has a JSON member that appears twice.');
            }
            $members[$rank] = $this->value($token) . ':' . $this->value($this->token());
        }
        ksort($members, SORT_STRING);
        return '{' . implode(',', $members) . '}';
    }

    /** ECMAScript's spelling of a number. */
    private static function number(string $token): string
    {
        $number = (float) $token;
        if (is_infinite($number)) {
            throw new InvalidRequest('The body has a number that is too large.');
        }
        if ($number == 0 || strpbrk($token, '.eE') === false) {
            return $number == 0 ? '0' : $token;
        }
        // A precision of -1 gives the fewest digits that read back as the same float.
        [$mantissa, $power] = explode('E', sprintf('%.*H', -1, abs($number))) + [1 => '0'];
        $padded = str_replace('.', '', $mantissa);
        $digits = trim($padded, '0');
        $point = strcspn($mantissa, '.') - strspn($padded, '0') + (int) $power;
        return ($number < 0 ? '-' : '') . match (true) {
            $point > 21 || $point < -5 => rtrim(substr_replace($digits, '.', 1, 0), '.') . sprintf('e%+d', $point - 1),
            $point <= 0 => '0.' . str_repeat('0', -$point) . $digits,
            $point >= strlen($digits) => str_pad($digits, $point, '0'),
            default => substr_replace($digits, '.', $point, 0),
        };
    }
}
