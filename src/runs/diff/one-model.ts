import { AssizeError } from "../../base/errors.js";
import { shorten } from "../../base/text.js";
import type { Side } from "./side.js";

/** The run as if it had only this model's samples. */
export function narrowedTo(model: string, side: Side): Side {
  const kept = [...side.models.keys()].filter((position) => side.models[position] === model);
  if (kept.length === 0)
    throw new AssizeError(`${side.folder} has no samples of "${shorten(model, 200)}". Choose another model.`);
  const moved = new Map(kept.map((position, at) => [position, at]));
  const tasks = [...side.tasks].map(([task, all]): [string, number[]] => [
    task,
    all.flatMap((position) => moved.get(position) ?? []),
  ]);
  return {
    ...side,
    folder: `${model} in ${side.folder}`,
    models: kept.map(() => model),
    tasks: new Map(tasks.filter(([, positions]) => positions.length > 0)),
    metrics: new Map(
      [...side.metrics].map(([name, { scale, values }]) => [
        name,
        { scale, values: kept.map((position) => values[position] as number) },
      ]),
    ),
    sample: (position) => side.sample(kept[position] as number),
  };
}
