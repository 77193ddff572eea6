<?php
// Argument lists: calls the sample's function, and sends plain values back.
namespace Assize;

require __DIR__ . '/wire.php';

final class Calls
{
    private static string $input;
    /** What parts the output of one call from the next, if calls are observed. */
    private static ?string $marker;

    public static function prepare(): void
    {
        self::$input = take('assize-input');
        self::$marker = is_file('assize-observe') ? take('assize-observe') : null;
    }

    /** Once the sample has loaded. */
    public static function run(string $entryPoint): void
    {
        $makeCallable = findEntryPoint($entryPoint)
            ?? throw new Misfit("the code defines no function named $entryPoint");
        self::markOutput();
        send('L');
        for ($at = 0; $at < strlen(self::$input); $at += 4 + unpack('V', self::$input, $at)[1]) {
            self::call($makeCallable, $at + 4);
        }
    }

    private static function call(\Closure $makeCallable, int $at): void
    {
        $arguments = [];
        try {
            $arguments = decode(self::$input, $at);
            $callable = $makeCallable();
            $began = self::cpuSeconds();
            // A parameter that is a reference changes its item of the list.
            $result = $callable(...$arguments);
            $frame = 'V' . pack('e', self::cpuSeconds() - $began) . encode($result);
        } catch (\Throwable $error) {
            $frame = 'E' . describe($error);
        }
        if (self::$marker !== null) {
            self::markOutput();
            send('A' . encode($arguments));
        }
        send($frame);
    }

    private static function cpuSeconds(): float
    {
        $used = getrusage();
        return $used['ru_utime.tv_sec'] + $used['ru_stime.tv_sec'] + ($used['ru_utime.tv_usec'] + $used['ru_stime.tv_usec']) / 1e6;
    }

    private static function markOutput(): void
    {
        if (self::$marker !== null) {
            while (ob_get_level() > 0 && ob_end_flush());
            echo self::$marker;
        }
    }
}
