<?php
// Values as bytes. An array is a list if its keys count up from 0, and else a map.
namespace Assize;

const DEEPEST = 500;

function decode(string $bytes, int &$at): mixed
{
    $tag = $bytes[$at++];
    if (str_contains('NTF', $tag)) {
        return $tag === 'N' ? null : $tag === 'T';
    }
    if ($tag === 'g') {
        $at += 8;
        return unpack('e', $bytes, $at - 8)[1];
    }
    $items = [];
    if ($tag === '{') {
        while ($bytes[$at] !== '0') {
            $key = decode($bytes, $at);
            if (!is_int($key) && !is_string($key)) {
                throw new Misfit('the arguments do not fit the signature: a key of an array must be an integer or a string');
            }
            $items[$key] = decode($bytes, $at);
        }
        $at++;
        return $items;
    }
    if (!str_contains('iDus[(<', $tag)) {
        throw new Misfit('the arguments do not fit the signature: PHP has no such value');
    }
    $number = unpack('l', $bytes, $at)[1];
    $at += 4;
    if ($tag === 'i') {
        return $number;
    }
    if (str_contains('[(<', $tag)) {
        while ($number-- > 0) {
            $items[] = decode($bytes, $at);
        }
        return $items;
    }
    $text = substr($bytes, $at, $number);
    $at += $number;
    // An integer past 64 bits becomes a float, as it does in PHP's source.
    return $tag === 'D' ? $text + 0 : $text;
}

function encode(mixed $value): string
{
    try {
        return encodeWithin($value, DEEPEST);
    } catch (\OverflowException) {
        return sized('?', 'a value that holds itself, or is nested too deeply');
    }
}

function encodeWithin(mixed $value, int $depthLeft): string
{
    return match (true) {
        is_int($value) => $value >= -2147483648 && $value <= 2147483647 ? 'i' . pack('V', $value) : sized('D', "$value"),
        is_string($value) => sized(preg_match('//u', $value) ? 'u' : 's', $value),
        is_float($value) => 'g' . pack('e', $value),
        is_bool($value) => $value ? 'T' : 'F',
        $value === null => 'N',
        $depthLeft === 0 => throw new \OverflowException(),
        is_array($value) && array_is_list($value) => encodeList($value, $depthLeft - 1),
        is_array($value), $value instanceof \stdClass => encodeMap((array) $value, $depthLeft - 1),
        default => sized('?', trim(get_debug_type($value) . ' ' . substr((string) @json_encode($value), 0, 400))),
    };
}

function encodeList(array $items, int $depthLeft): string
{
    $bytes = '[' . pack('V', count($items));
    foreach ($items as $item) {
        $bytes .= encodeWithin($item, $depthLeft);
    }
    return $bytes;
}

function encodeMap(array $items, int $depthLeft): string
{
    $bytes = '{';
    foreach ($items as $key => $item) {
        $bytes .= encodeWithin($key, $depthLeft) . encodeWithin($item, $depthLeft);
    }
    return $bytes . '0';
}

function sized(string $tag, string $bytes): string
{
    return $tag . pack('V', strlen($bytes)) . $bytes;
}
