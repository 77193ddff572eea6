import { printable } from "../../base/printable.js";
import { type ViewOptions, view } from "../../commands/view.js";

/** Ctrl-C is the usual way to end it, and so no failure. */
export async function viewCommand(folders: string[], flags: ViewOptions): Promise<void> {
  const stopped = new Promise((resolve) => process.once("SIGINT", resolve).once("SIGTERM", resolve));
  const { url, close } = await view(folders, {
    ...flags,
    onWarning: (message) => console.error(printable(`warning: ${message}`)),
  });
  console.log(url);
  console.error(
    "Open that address in a browser. Labels are saved as you give them. Ctrl-C stops the server.",
  );
  await stopped;
  await close();
}
