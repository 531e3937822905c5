/** Long work with progress and cancel. */
import { signal } from "@preact/signals";
import type { Remote } from "comlink";
import { Button } from "../widgets/Button";
import { useTimeLeft } from "../widgets/timeLeft";
import { type Job, messageOf } from "./load";
import "./jobs.css";

/** For a job that has work under way besides its own worker's. */
export interface JobContext {
  /** Shows the share that is done. */
  report: (share: number) => void;
  /** The job is done, has failed or was cancelled. */
  ended: AbortSignal;
}

/**
 * Runs one job at a time: a new one ends the last. With `keepsWorker`, a job that succeeds leaves
 * its worker to the next, with all that it has read.
 */
export function createRunner<Module>(start: () => Promise<Job<Module>>, keepsWorker = false) {
  /** The share that is done, while a job runs. */
  const progress = signal<number | undefined>(undefined);
  const refusal = signal<string | undefined>(undefined);
  let current: { job?: Job<Module>; ending: AbortController } | undefined;
  let idle: Job<Module> | undefined;

  function cancel(): void {
    current?.job?.stop();
    current?.ending.abort();
    current = undefined;
    progress.value = undefined;
  }

  async function run<T>(
    work: (module: Remote<Module>, context: JobContext) => Promise<T>,
    finish: (result: T) => void,
  ): Promise<void> {
    cancel();
    const mine: typeof current = { ending: new AbortController() };
    current = mine;
    progress.value = 0;
    refusal.value = undefined;
    try {
      const kept = idle;
      idle = undefined;
      mine.job = kept ?? (await start());
      if (current !== mine) return mine.job.stop();
      const report = (done: unknown) => {
        if (typeof done === "number" && current === mine) progress.value = done;
      };
      mine.job.worker.onmessage = ({ data }) => report(data);
      const result = await work(mine.job.call, { report, ended: mine.ending.signal });
      if (current !== mine) return;
      if (keepsWorker) {
        idle = mine.job;
        delete mine.job;
      }
      finish(result);
    } catch (error) {
      if (current === mine) refusal.value = messageOf(error);
    }
    if (current === mine) cancel();
  }

  function Status() {
    if (refusal.value)
      return (
        <p class="refusal" role="alert">
          {refusal.value}.
        </p>
      );
    return progress.value === undefined ? null : <Bar done={progress.value} cancel={cancel} />;
  }

  /** For when the scene that the job or its refusal was about has gone. */
  function reset(): void {
    cancel();
    idle?.stop();
    idle = undefined;
    refusal.value = undefined;
  }

  return { run, cancel, reset, Status, kept: () => idle?.call, progress, refusal };
}

function Bar({ done, cancel }: { done: number; cancel: () => void }) {
  const timeLeft = useTimeLeft(done, 1);
  return (
    <div class="progress job">
      <progress aria-label="Working" value={done} />
      <span class="faint">{timeLeft || "Working…"}</span>
      <Button label="Cancel" look="outline" onClick={cancel} />
    </div>
  );
}
