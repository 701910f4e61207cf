// One open file: what is on disk, what has been typed, and whether the two have parted ways.
import { isolateHistory } from "@codemirror/commands";
import {
    Compartment,
    EditorState,
    type Extension,
    Transaction,
    type TransactionSpec,
} from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { batch, computed, signal } from "@preact/signals";
import type { Text } from "../protocol";
import { Difference } from "./difference";
import type { Draft } from "./drafts";

const lock = new Compartment();

export class Sheet {
    /** As it was last seen on disk. */
    readonly saved;
    readonly isGone = signal(false);
    readonly text;
    /** The version that the edits were made from. */
    private readonly basis;

    readonly isUnsaved = computed(() => this.text.value !== this.saved.value.text);
    /** Saving would overwrite something that the author has not seen. */
    readonly isInConflict = computed(
        () => this.isUnsaved.value && this.basis.value !== this.saved.value.version,
    );
    readonly draft = computed((): Draft | null =>
        this.isUnsaved.value ? { text: this.text.value, basis: this.basis.value } : null,
    );
    /** The show numbers lines as they are saved. */
    readonly edits = computed(() => new Difference(this.saved.value.text, this.text.value));

    private state: EditorState;
    private view: EditorView | null = null;
    private scrollTo: ReturnType<EditorView["scrollSnapshot"]> | undefined;

    constructor(
        readonly file: string,
        saved: Text,
        draft: Draft | null,
        extensions: Extension,
    ) {
        this.saved = signal(saved);
        this.text = signal(saved.text);
        this.basis = signal(saved.version);
        this.state = EditorState.create({
            doc: saved.text,
            extensions: [extensions, lock.of(EditorState.readOnly.of(!saved.writable))],
        });
        if (!draft || draft.text === saved.text) return;
        this.becomes(draft.text, true);
        this.basis.value = draft.basis;
    }

    get editorState(): EditorState {
        return this.state;
    }

    /** Until `hide`. The undo history and the scrolling outlast that. */
    show(parent: HTMLElement): EditorView {
        const { state, scrollTo } = this;
        this.view = new EditorView({
            state,
            parent,
            scrollTo,
            dispatchTransactions: (transactions, view) => {
                view.update(transactions);
                this.note(view.state);
            },
        });
        // By the time that it is hidden it may have left the page, and so have lost its place.
        const view = this.view;
        view.scrollDOM.addEventListener("scroll", () => (this.scrollTo = view.scrollSnapshot()));
        return view;
    }

    hide(): void {
        this.view?.destroy();
        this.view = null;
    }

    apply(change: TransactionSpec): void {
        if (this.view) this.view.dispatch(change);
        else this.note(this.state.update(change).state);
    }

    /** Takes it in, unless there are edits to lose. */
    meet(onDisk: Text): void {
        const before = this.saved.value;
        const wasUnsaved = this.isUnsaved.value;
        const isSameText = onDisk.text === before.text && this.basis.value === before.version;
        batch(() => {
            this.saved.value = onDisk;
            this.isGone.value = false;
            if (isSameText) this.basis.value = onDisk.version;
            if (!wasUnsaved) this.becomes(onDisk.text, false);
            this.apply({ effects: lock.reconfigure(EditorState.readOnly.of(!onDisk.writable)) });
        });
    }

    /** The author may have typed more meanwhile. */
    noteWritten(text: string, version: string): void {
        batch(() => {
            this.saved.value = { ...this.saved.value, text, version };
            this.basis.value = version;
            this.isGone.value = false;
        });
    }

    /** Gives up the edits. It can be undone. */
    revert(): void {
        this.becomes(this.saved.value.text, true);
    }

    // By the smallest changes, so that the cursor and the undo history keep their places.
    private becomes(text: string, canBeUndone: boolean): void {
        this.apply({
            changes: new Difference(this.text.value, text).changes(),
            annotations: [Transaction.addToHistory.of(canBeUndone), isolateHistory.of("full")],
        });
    }

    private note(state: EditorState): void {
        const isEdited = state.doc !== this.state.doc;
        this.state = state;
        batch(() => {
            if (isEdited) this.text.value = state.doc.toString();
            if (!this.isUnsaved.peek()) this.basis.value = this.saved.peek().version;
        });
    }
}
