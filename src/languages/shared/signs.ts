/** Signs that neighbouring languages share. */

/** A method of a class, in Java or C#. */
export const MEMBER = /\b(?:public|private) (?:static |final )*[\w<>[\], ]+ \w+ ?[({]/;
export const INCLUDE = /^#include ?[<"]/m;
