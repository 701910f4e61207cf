import { signal } from "@preact/signals";
import type { CallName, ReplyOf, RequestOf } from "../protocol";
import { call, CallError } from "./connection";

export interface Notice {
    text: string;
    help: string;
    isError: boolean;
}

const NOTICE_MS = 6000;

export const notice = signal<Notice | null>(null);

export function notify(text: string, { help = "", isError = false } = {}): void {
    const shown = { text, help, isError };
    notice.value = shown;
    setTimeout(() => {
        if (notice.value === shown) notice.value = null;
    }, NOTICE_MS);
}

/** Makes a call that the user asked for. If it is refused, tells them why and gives null. */
export async function attempt<N extends CallName>(
    name: N,
    request: RequestOf<N>,
): Promise<ReplyOf<N> | null> {
    try {
        return await call(name, request);
    } catch (error) {
        if (!(error instanceof CallError)) throw error;
        notify(error.message, { help: error.help, isError: true });
        return null;
    }
}
