import type { Place } from "./heap.js";
import type { Entity, Value } from "./values.js";

/** As gr_progress numbers them. */
export enum Progress {
    Started,
    NearlyDone,
    Done,
    Failed,
}

/** One performance of an action. Keep it, and end it when the body has finished. */
export class Act<Result = void> {
    /** Is called if the character gives it up. The body must stop, and need not report. */
    onCancel: (() => void) | undefined;
    #isOver = false;
    readonly #report: (progress: Progress, value?: Value) => void;

    /** @internal */
    constructor(
        readonly who: Entity,
        /** Of the step that asked for it, which helps to translate a line. */
        readonly place: Place | undefined,
        report: (progress: Progress, value?: Value) => void,
    ) {
        this.#report = report;
    }

    /** Whether it has ended or been cancelled, after which reports are ignored. */
    get isOver(): boolean {
        return this.#isOver;
    }

    done(result: Result): void {
        this.#end(Progress.Done, result as Value);
    }

    fail(reason?: string): void {
        this.#end(Progress.Failed, reason);
    }

    /** Asks the character to announce what it will do next. */
    nearlyDone(): void {
        if (!this.#isOver) this.#report(Progress.NearlyDone);
    }

    /** @internal */
    cancel(): void {
        if (this.#isOver) return;
        this.#isOver = true;
        this.onCancel?.();
    }

    #end(progress: Progress, value: Value): void {
        if (!this.#isOver) this.#report(progress, value);
        this.#isOver = true;
    }
}
