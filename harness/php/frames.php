<?php
// Sends frames, and puts what was thrown into words.
namespace Assize;

const TESTS = 'assize-tests.php';
const LONGEST_MESSAGE = 1000;

/** The sample lacks its function, or the arguments do not suit it. The message stands by itself. */
final class Misfit extends \Exception
{
}

function send(string $frame): void
{
    static $channel;
    $channel ??= fopen('php://fd/3', 'wb');
    fwrite($channel, pack('V', strlen($frame)) . $frame);
}

/** Reads a file that the sample must not see. */
function take(string $path): string
{
    $contents = file_get_contents($path);
    unlink($path);
    return $contents;
}

function describe(\Throwable $error): string
{
    if ($error instanceof Misfit) {
        return $error->getMessage();
    }
    $kind = $error instanceof \ParseError ? 'SyntaxError' : get_debug_type($error);
    $places = [['file' => $error->getFile(), 'line' => $error->getLine()], ...$error->getTrace()];
    return compose($kind, $error->getMessage(), $places, quotes: !$error instanceof \ParseError);
}

/** An error that nothing can catch, if that is why the program is ending. */
function describeFatalError(): ?string
{
    $error = error_get_last();
    $isFatal = $error && $error['type'] & (E_ERROR | E_PARSE | E_CORE_ERROR | E_COMPILE_ERROR | E_USER_ERROR);
    return $isFatal ? compose('FatalError', $error['message'], [$error]) : null;
}

/** `$places` are the frames of a trace, from the innermost on. */
function compose(string $kind, string $message, array $places, bool $quotes = true): string
{
    // PHP's own messages name the harness's files, and the scratch folder.
    $message = preg_replace(['/(?:, called| passed\K) in \S+ on line \d+/', '~/\S*/(?=[\w-]+\.php)~'], '', substr($message, 0, LONGEST_MESSAGE));
    $text = $message === '' ? $kind : "$kind: $message";
    $own = array_values(array_filter($places, fn ($place) => !str_starts_with($place['file'] ?? __DIR__, __DIR__)));
    foreach ($own as $at => ['file' => $file, 'line' => $line]) {
        if (basename($file) !== TESTS) {
            return "$text (line $line)";
        }
        // The call of the tests' own `assertEquals` says more than the line inside it.
        if (!preg_match('/^(assert|expect|check.|fail)/i', $own[$at + 1]['function'] ?? '')) {
            return "$text (line $line of the tests" . ($quotes ? ': ' . quoteTests($line) : '') . ')';
        }
    }
    return $text;
}

/** A line of the tests as it was written. */
function quoteTests(int $line): string
{
    static $lines;
    $lines ??= explode("\n", (string) @file_get_contents(SCRATCH . '/assize-written'));
    return substr(trim($lines[$line - 1] ?? ''), 0, LONGEST_MESSAGE);
}
