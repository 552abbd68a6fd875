<?php

// The least of a Laravel application that can route a request to the controller of docs/php.md. The test puts
// that controller beside an exported app, in the folder that APP names.

use Illuminate\Auth\GenericUser;
use Illuminate\Config\Repository;
use Illuminate\Foundation\Application;
use Illuminate\Http\Request;

require 'Illuminate/autoload.php';
require getenv('APP') . '/runtime/autoload.php';
require getenv('APP') . '/design.php';
require getenv('APP') . '/ChargeController.php';

$app = new Application(getenv('APP'));
$app->instance('config', new Repository([
    'idempotency' => ['dsn' => 'sqlite:' . getenv('APP') . '/laravel.sqlite', 'provider' => getenv('PROVIDER_URL')],
    'logging' => ['default' => 'file', 'channels' => ['file' => ['driver' => 'single', 'path' => getenv('APP') . '/laravel.log']]],
]));
$request = Request::capture()->setUserResolver(fn () => new GenericUser(['id' => 7]));
$app->instance('request', $request);
$app['router']->post('/api/v1/charges', App\Http\Controllers\ChargeController::class);
$app['router']->dispatch($request)->send();
