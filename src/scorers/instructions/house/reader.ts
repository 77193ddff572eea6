/** Takes a rule apart until each piece is a topic, a name or a plain sentence. */
import type { Wording } from "../../../languages/parts/checks.js";
import { rulesOf } from "../demand.js";
import { recognise } from "../recognise.js";
import { partsByStyle } from "../wording/naming.js";
import { narrowings, withoutAsides } from "./asides.js";
import { readByName } from "./by-name.js";
import { CONTRAST, readContrasted } from "./contrast.js";
import { BROAD, readLoosely } from "./loose.js";
import { isNegative, masked } from "./phrases.js";
import { banOfExamples, bansPointedAt } from "./pointers.js";
import { both, isBan, type PartReader, type Reading, under } from "./reading.js";
import { readSentences } from "./several.js";
import { readList } from "./shared-words.js";
import { readSubject } from "./subjects.js";
import { readTopic } from "./topics.js";

const SCOPE_FIRST = /^(?:in|inside|after|for|when|if|outside) [^,;.:]+, (?:do not|never|avoid|no) /i;
const BY_MEANS = /^(?:do not|never|no|avoid) [^`]+ (?:with|via|using) `[^`]+`$/i;

export class Reader implements PartReader {
  private readonly topics = new Map<string, Reading | undefined>();

  private readonly readings = new Map<string, Reading | undefined>();

  constructor(readonly wording: Wording) {}

  read(text: string): Reading | undefined {
    if (!this.readings.has(text)) this.readings.set(text, this.readAfresh(text));
    return this.readings.get(text);
  }

  private readAfresh(text: string): Reading | undefined {
    return (
      this.topic(text) ??
      this.shortened(text) ??
      this.pointed(text) ??
      (SCOPE_FIRST.test(text) ? this.narrowed(text) : undefined) ??
      readSentences(this, text) ??
      this.whole(text) ??
      // "Do not silence errors with `x`" is about `x`, whatever else its words bring to mind.
      (BY_MEANS.test(text) ? this.loose(text) : undefined) ??
      this.narrowed(text) ??
      this.loose(text) ??
      both([readSubject(text, this.wording)])
    );
  }

  private shortened(text: string): Reading | undefined {
    const shorter = withoutAsides(text);
    const found = shorter === text ? undefined : this.read(shorter);
    const examples = found?.topic ? undefined : banOfExamples(text);
    // What was dropped may have named the topic.
    const isVague = found && !found.topic && rulesOf(found.demand).some(({ proviso }) => proviso);
    if (!examples) return (isVague && text.includes("; ") ? readSentences(this, text) : undefined) ?? found;
    // Names stand for more of their kind, and a piece of code for itself.
    const banned = this.whole(examples);
    const isCode = /^[^`]*`[^`]* [^`]*`$/.test(examples);
    return isCode || banned?.topic ? banned : both([banned?.demand, { kind: "unread", words: text }]);
  }

  topic(text: string): Reading | undefined {
    if (!this.topics.has(text)) this.topics.set(text, readTopic(text, this.wording));
    return this.topics.get(text);
  }

  private clause(text: string): Reading | undefined {
    return this.topic(text) ?? both([readByName(text, this.wording) ?? recognise(text, this.wording)]);
  }

  whole(text: string): Reading | undefined {
    const found = this.topic(text) ?? readContrasted(this, text);
    if (found) return found;
    const styled = partsByStyle(text);
    const listed = styled
      ? styled.map((part) => this.whole(part)?.demand)
      : [readList(text, (item) => (this.clause(item) ?? readContrasted(this, item))?.demand)];
    return both(listed) ?? this.clause(text);
  }

  private pointed(text: string): Reading | undefined {
    for (const ban of bansPointedAt(text)) {
      const found = this.read(ban);
      if (isBan(found) && !found.isLoose) return found;
    }
    return undefined;
  }

  loose(text: string): Reading | undefined {
    const demand = readLoosely(text, this.wording);
    return demand && { demand, isLoose: true };
  }

  private narrowed(text: string): Reading | undefined {
    for (const { clause, proviso, isException } of narrowings(text)) {
      const reordered = text.endsWith(clause) ? this.topic(`${clause} ${proviso}`) : undefined;
      if (reordered) return reordered;
      const isOpenToScope =
        isException || isNegative(clause) || CONTRAST.test(masked(clause)) || /\d/.test(clause);
      const found = isOpenToScope ? this.whole(clause) : this.topic(clause);
      if (
        found &&
        (isOpenToScope ||
          found.topic?.over ||
          (/^(?:use|prefer|always) /i.test(clause) && !BROAD.test(clause)))
      )
        return under(found, proviso);
    }
    return undefined;
  }
}
