/** Blocks as parts of a page. */
import type { JSX } from "preact";
import { type Block, itemsWithin, shownIn } from "../blocks.js";
import { CodeLines } from "./code.js";
import { ChartFigure, HistogramsFigure } from "./plots.js";
import { PageTable } from "./table.js";
import { classes, PageText } from "./text.js";

const MOST_ITEMS = 100;

export function Blocks({ blocks }: { blocks: Block[] }): JSX.Element {
  return <>{shownIn("page", blocks).map(toElement)}</>;
}

function toElement(block: Block): JSX.Element {
  switch (block.kind) {
    case "heading": {
      const Tag = block.isTitle ? "h1" : "h3";
      return (
        <Tag>
          <PageText text={block.text} />
        </Tag>
      );
    }
    case "sentence":
      return (
        <p class={classes(block.role, block.tone)}>
          <PageText text={block.text} />
        </p>
      );
    case "list":
      return (
        <>
          {block.title && <h3>{block.title}</h3>}
          <ul class={classes(block.hasLead && "findings")}>
            {itemsWithin(MOST_ITEMS, block).map((item) => (
              <li key={item}>
                <PageText text={item} />
              </li>
            ))}
          </ul>
        </>
      );
    case "table":
      return <PageTable table={block} />;
    case "code":
      return <CodeLines {...block} />;
    case "passage":
      return (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        <pre class="prose" tabIndex={0}>
          {/* A line feed straight after <pre> would be dropped. */}
          <samp>{block.text}</samp>
        </pre>
      );
    case "section":
      return (
        <section id={block.id} class={classes(block.isAnswer && "answer")}>
          {block.title && (
            <h2>
              <PageText text={block.title} />
            </h2>
          )}
          <Blocks blocks={block.blocks} />
        </section>
      );
    case "fold":
      return (
        <details open={block.isOpen}>
          <summary>
            <PageText text={block.title} />
          </summary>
          <Blocks blocks={block.blocks} />
        </details>
      );
    case "group":
      return (
        <div class={block.layout}>
          <Blocks blocks={block.blocks} />
        </div>
      );
    case "histograms":
      return <HistogramsFigure {...block} />;
    case "chart":
      return <ChartFigure {...block} />;
    case "search":
      return <input type="search" aria-label={block.hint} placeholder={block.hint} />;
    case "component":
      return block.element;
  }
}
