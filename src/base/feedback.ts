export interface Progress {
  /** What is being done, such as "Scoring" or "Downloading model.safetensors". */
  label: string;
  done: number;
  total: number;
  unit: "scores" | "bytes" | "steps";
}

/** How long-running work talks to whoever started it. The library itself never prints. */
export interface Feedback {
  warn(message: string): void;
  progress(progress: Progress): void;
  confirm(question: string): Promise<boolean>;
}
