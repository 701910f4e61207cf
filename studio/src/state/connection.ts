import { signal } from "@preact/signals";
import type { CallName, Refusal, ReplyOf, RequestOf } from "../protocol";

export const connection = signal<"connecting" | "connected" | "lost" | "refused">("connecting");

/** The server said no. A status of zero means that it could not be reached. */
export class CallError extends Error {
    constructor(
        readonly status: number,
        message: string,
        readonly help = "",
    ) {
        super(message);
    }
}

// It is in the fragment, which a browser sends to nobody. It is read for each call, because pasting
// the address of a new launch changes the fragment without loading the page again.
function token(): string {
    return new URLSearchParams(location.hash.slice(1)).get("token") ?? "";
}

/** Throws a CallError. */
export async function call<N extends CallName>(
    name: N,
    request: RequestOf<N>,
): Promise<ReplyOf<N>> {
    let response: Response;
    let body: unknown;
    try {
        response = await fetch(`api/${name}`, {
            method: "POST",
            headers: { Authorization: `Bearer ${token()}`, "Content-Type": "application/json" },
            body: JSON.stringify(request),
        });
        body = await response.json();
    } catch {
        connection.value = "lost";
        throw new CallError(0, "the Studio's server cannot be reached");
    }
    connection.value = response.status === 401 ? "refused" : "connected";
    if (response.ok) return body as ReplyOf<N>;
    const { error, help } = body as Refusal;
    throw new CallError(response.status, error, help);
}
