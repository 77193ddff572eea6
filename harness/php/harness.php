<?php
// Starts a sample. Arguments: the form, the sample's file, and the entry point or whether the tests must check something.
// The sample and the tests are loaded from the top level, where their variables are globals. So this file keeps none.
namespace Assize;

require __DIR__ . '/prelude.php';
require __DIR__ . '/entry.php';

define('Assize\ARGUMENTS', array_slice($argv, 1));
$argv = $_SERVER['argv'] = [__FILE__];
$argc = $_SERVER['argc'] = 1;

if (ARGUMENTS[0] === 'calls') {
    require __DIR__ . '/calls.php';
    Calls::prepare();
} else {
    require __DIR__ . '/tests.php';
    Tests::prepare(mustCheck: ARGUMENTS[2] === 'must-check');
}

try {
    require SCRATCH . '/' . ARGUMENTS[1];
    if (ARGUMENTS[0] === 'calls') {
        Calls::run(ARGUMENTS[2]);
        exit(0);
    }
} catch (\Throwable $error) {
    send('X' . describe($error));
    exit(0);
}

send('L');
try {
    require SCRATCH . '/' . TESTS;
    Tests::conclude();
} catch (\Throwable $error) {
    Tests::report($error);
}
