// One program in each language, with what careless edits get wrong. Each `f` takes a list of integers and an integer.

const python = `"""Scores a list."""
import math

LIMIT = 3


def depth(n):
    half = n // 2
    below = depth(half) if n > 1 else 0
    return below + half


def is_small(value):
    return value < LIMIT


def f(items, floor):
    """Adds things up."""
    if not items:
        return [0]
    total = 0
    seen_items = []
    alias = seen_items
    banner = """a
    b"""
    for item in items:  # each one
        seen_items += [abs(item)]
        if item > floor and not is_small(item):
            total += item * 2
        else:
            total -= item - 1
    ordered = sorted(alias, key=lambda item: -item)
    odd = [item for item in ordered[1:] if item % 2]
    ratio = math.nan
    if ratio < floor:
        total = max(total, 100)
    else:
        total = total + 1
    return [total, len(banner), len(f"{odd!r:>{LIMIT}}"), depth(total), divmod(total, 7)[0], dict(total=1)["total"]]
`;

const javascript = `const LIMIT = 3
function depth(n) {
  const half = Math.floor(n / 2)
  const below = n > 1 ? depth(half) : 0
  return below + half
}
const isSmall = (value) => {
  return value < LIMIT
}
// Adds things up.
function f(items, floor) {
  if (items.length === 0) return [0]
  let total = 0, runningCount = 0
  const banner = \`a
  b\`
  const getters = []
  for (let index = 0; index < items.length; index++) {
    const item = Math.abs(items[index])
    let note
    if (item > floor && !isSmall(item)) {
      total += item * 2
      note = 1
    } else {
      total -= item - 1
    }
    runningCount += note ?? 5
    getters.push(() => item)
  }
  const { total: copy, size = 4 } = { total }
  const ratio = NaN
  if (ratio < floor) {
    total = Math.max(total, 100)
  } else {
    total = total + 1
  }
  return [total, copy, size, runningCount, banner.length, getters[0]?.(), depth(total), Math.pow(size, floor)]
}
`;

const java = `import java.util.*;

class Solution {
    static final int LIMIT = 3;

    static int depth(int n) {
        int half = n / 2;
        int below = n > 1 ? depth(half) : 0;
        return below + half;
    }

    static boolean isSmall(int value) {
        return value < LIMIT;
    }

    /** Adds things up. */
    public static int[] f(int[] items, int floor) {
        if (items.length == 0) return new int[] {0};
        int total = 0, runningCount;
        int[] weights = {1, 2};
        for (int index = 0; index < items.length; index++) {
            int item = Math.abs(items[index]);
            if (item > floor && !isSmall(item)) {
                total += item * 2.5;
            } else {
                total -= item - weights[1];
            }
        }
        if (total > 5) {
            runningCount = Math.max(total, 7);
        } else {
            runningCount = Math.floorMod(total, 4);
        }
        int index = total + 1;
        int above = (int) Arrays.stream(items).filter(item -> item > index).count();
        return new int[] {total, runningCount, above, depth(total)};
    }
}
`;

const cpp = `#include <algorithm>
#include <cstdlib>
#include <vector>
using namespace std;

const int LIMIT = 3;

bool is_small(int value) {
    int gap = LIMIT - value;
    if (gap == 0) return false;
    return gap > 0;
}

// Adds things up.
vector<int> f(vector<int> items, int floor) {
    if (items.empty()) return {0};
    int count = items.size(), running_total = 0;
    vector<int> marks(count), weights(2, 1);
    int &alias = running_total;
    for (int index = 0; index < count; index++) {
        int item = abs(items[index]);
        if (item > floor && !is_small(item)) {
            alias += item * 2;
        } else {
            running_total -= item - weights[1];
        }
        marks[index] = std::max(item, floor);
    }
    return {running_total, marks[0], (int) std::count(items.begin(), items.end(), 1)};
}
`;

const go = `package main

import "sort"

const limit = 3

type tally struct{ total int }

func isSmall(value int) bool {
	gap := limit - value
	if gap == 0 {
		return false
	}
	return gap > 0
}

// Adds things up.
func f(items []int, floor int) []int {
	if len(items) == 0 {
		return []int{0}
	}
	total, runningCount := 0, 0
	var kept []int
	sort.Ints(items)
	for index := 0; index < len(items); index++ {
		floor := floor + 1
		if items[index] > floor && !isSmall(index) {
			total += items[index] * 2
			kept = append(kept, index)
		} else {
			runningCount -= index - 1
		}
	}
	names := map[int]int{total: 1}
	found, ok := names[total]
	if !ok {
		found = 9
	}
	return []int{tally{total: total}.total, runningCount, len(kept), found}
}
`;

export const PROGRAMS = { python, javascript, java, cpp, go };
export const INPUTS = [
  [[], 1],
  [[1, -7, 4, 9, 12], 2],
  [[5], 6],
];
