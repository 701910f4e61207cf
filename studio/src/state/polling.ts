import { useEffect, useState } from "preact/hooks";
import type { CallName, ReplyOf, RequestOf } from "../protocol";
import { call, CallError } from "./connection";
import { status } from "./show";

export interface Polled<T> {
    /** The latest reply. It may be to the request before, until the first to this one comes. */
    reply: T | null;
    error: CallError | null;
}

function moment(): string {
    const at = status.peek();
    return at
        ? [at.now, at.latest, at.cut, at.changes, at.setRevision, at.filesRevision].join()
        : "";
}

/**
 * Asks at once, and again whenever the show has moved on, but no sooner than `everyMs` after the
 * last reply. Returns a function that stops it.
 */
export function poll<N extends CallName>(
    name: N,
    request: () => RequestOf<N>,
    everyMs: number,
    onAnswer: (answer: Polled<ReplyOf<N>>) => void,
): () => void {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let isStopped = false;
    let askedAt: string | null = null;
    const ask = async (): Promise<void> => {
        if (askedAt !== moment()) {
            askedAt = moment();
            let answer: Polled<ReplyOf<N>>;
            try {
                answer = { reply: await call(name, request()), error: null };
            } catch (error) {
                if (!(error instanceof CallError)) throw error;
                if (error.status === 0) askedAt = null;
                answer = { reply: null, error };
            }
            if (isStopped) return;
            onAnswer(answer);
        }
        timer = setTimeout(() => void ask(), everyMs);
    };
    void ask();
    return () => {
        isStopped = true;
        clearTimeout(timer);
    };
}

/** `poll`, for as long as a component is shown. With a null request it asks nothing. */
export function usePolled<N extends CallName>(
    name: N,
    request: RequestOf<N> | null,
    everyMs = 200,
): Polled<ReplyOf<N>> {
    const [answer, setAnswer] = useState<Polled<ReplyOf<N>>>({ reply: null, error: null });
    useEffect(() => {
        if (request) return poll(name, () => request, everyMs, setAnswer);
        setAnswer({ reply: null, error: null });
        return undefined;
    }, [name, JSON.stringify(request), everyMs]);
    return answer;
}
