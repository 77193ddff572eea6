<?php
// Test code. Assize has turned its `assert` into `Tests::check`, and its `exit` and `die` into `Tests::leave`.
namespace Assize;

final class Tests
{
    private static string $token;
    private static int $checks = 0;
    private static bool $mustCheck;

    public static function prepare(bool $mustCheck): void
    {
        self::$token = take('assize-input');
        self::$mustCheck = $mustCheck;
        spl_autoload_register(aliasOwnClass(...));
    }

    /** No setting can turn it off, and no `catch` can hide its failure. */
    public static function check(mixed $assertion, mixed $description = null): bool
    {
        self::$checks++;
        if ($assertion) {
            send('Tp');
        } else {
            self::fail($description instanceof \Throwable ? $description->getMessage() : (string) $description);
        }
        return (bool) $assertion;
    }

    /** `die("Test failed")` has the status 0, but it is a failure. */
    public static function leave(mixed $status = 0): void
    {
        if (is_string($status) && $status !== '') {
            self::fail(trim($status));
        }
        self::conclude($status);
    }

    /** An exit that the tests always come to, so that its text is only their last word. */
    public static function conclude(mixed $status = 0): void
    {
        $callers = array_column(debug_backtrace(DEBUG_BACKTRACE_IGNORE_ARGS, 2), 'file');
        $caller = $callers[0] === __FILE__ ? $callers[1] ?? '' : $callers[0] ?? '';
        if (basename($caller) !== TESTS && dirname($caller) !== __DIR__) {
            exit(0);
        }
        if (!is_string($status) && $status) {
            self::fail("the tests exited with status $status");
        }
        if (self::$mustCheck && self::$checks === 0) {
            send('TfAssertionError: no assertion ran');
        }
        send('Z' . self::$token);
        exit(0);
    }

    /** What the tests throw themselves is a failed check. The rest is an error. */
    public static function report(\Throwable $error): void
    {
        $isCheck = basename($error->getFile()) === TESTS && $error instanceof \Exception || $error instanceof \AssertionError;
        send(($isCheck ? 'Tf' : 'Te') . describe($error));
    }

    /** Calls a test function that nothing has called. One with a parameter takes the sample's function. */
    public static function call(callable $test, string $entryPoint = ''): void
    {
        try {
            $makeCallable = $entryPoint === '' ? null : findEntryPoint($entryPoint)
                ?? throw new Misfit("the code defines no function named $entryPoint");
            $makeCallable ? $test($makeCallable()) : $test();
        } catch (\Throwable $error) {
            self::report($error);
        }
    }

    private static function fail(string $message): void
    {
        send('Tf' . compose('AssertionError', $message, debug_backtrace(DEBUG_BACKTRACE_IGNORE_ARGS)));
    }
}
