<?php
// Finds the sample's function: in any namespace, in a variable, or as a method.
namespace Assize;

/** Gives what makes the callable for one call, since each call of a method gets a new instance. */
function findEntryPoint(string $entryPoint): ?\Closure
{
    $parts = preg_split('/(?:\(\))?(?:\.|::|->)/', $entryPoint);
    $name = array_pop($parts);
    $owner = array_pop($parts);
    if ($owner === null) {
        foreach (get_defined_functions()['user'] as $function) {
            if (isSameName($function, $name) && !str_starts_with($function, 'assize\\')) {
                return fn () => $function;
            }
        }
        if (($GLOBALS[$name] ?? null) instanceof \Closure) {
            return fn () => $GLOBALS[$name];
        }
    }
    $classes = array_filter(get_declared_classes(), fn ($class) => isOwnClass(new \ReflectionClass($class)));
    $named = array_filter($classes, fn ($class) => isSameName($class, $owner ?? 'Solution'));
    foreach ($owner === null ? [...$named, ...$classes] : $named as $class) {
        foreach ((new \ReflectionClass($class))->getMethods(\ReflectionMethod::IS_PUBLIC) as $method) {
            if (isSameName($method->name, $name)) {
                return fn () => [$method->isStatic() ? $class : new $class(), $method->name];
            }
        }
    }
    return null;
}

/** Tests may import a class from a namespace that the sample does not have. */
function aliasOwnClass(string $wanted): void
{
    $name = substr((string) strrchr($wanted, '\\'), 1);
    foreach ([...get_declared_classes(), ...get_declared_interfaces()] as $class) {
        if (isSameName($class, $name) && str_starts_with((string) (new \ReflectionClass($class))->getFileName(), SCRATCH)) {
            class_alias($class, $wanted);
            return;
        }
    }
}

function isOwnClass(\ReflectionClass $class): bool
{
    return str_starts_with((string) $class->getFileName(), SCRATCH) && !$class->isAbstract();
}

/** PHP's names have no case, and neither a namespace nor an underscore between words counts. */
function isSameName(string $declared, string $wanted): bool
{
    return strcasecmp(...preg_replace('/.*\\\\|(?<=[a-z\d])_/i', '', [$declared, $wanted])) === 0;
}
