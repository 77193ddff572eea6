<?php
// Runs before every program, also one that reads standard input.
namespace Assize;

require __DIR__ . '/frames.php';

define('Assize\SCRATCH', getcwd());

// Assize quotes the last line of this form. PHP's own report ends with a trace.
set_exception_handler(function (\Throwable $error) {
    fwrite(STDERR, describe($error) . "\n");
    exit(255);
});
register_shutdown_function(function () {
    if ($text = describeFatalError()) {
        fwrite(STDERR, "$text\n");
    }
});

foreach (array_filter(explode(PATH_SEPARATOR, (string) getenv('ASSIZE_AUTOLOADERS'))) as $autoloader) {
    require_once $autoloader;
}
unset($autoloader);
