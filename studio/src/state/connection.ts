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

/** Carries a call's JSON to whatever answers it. */
export type Transport = (
    name: CallName,
    request: string,
) => Promise<{ status: number; body: unknown }>;

let transport: Transport = async (name, request) => {
    const response = await fetch(`api/${name}`, {
        method: "POST",
        headers: { Authorization: `Bearer ${token()}`, "Content-Type": "application/json" },
        body: request,
    });
    return { status: response.status, body: (await response.json()) as unknown };
};

/** In place of the server. */
export function connectThrough(other: Transport): void {
    transport = other;
}

/** Throws a CallError. */
export async function call<N extends CallName>(
    name: N,
    request: RequestOf<N>,
): Promise<ReplyOf<N>> {
    const { status, body } = await transport(name, JSON.stringify(request)).catch(() => {
        connection.value = "lost";
        throw new CallError(0, "the Studio's server cannot be reached");
    });
    connection.value = status === 401 ? "refused" : "connected";
    if (status === 200) return body as ReplyOf<N>;
    const { error, help } = body as Refusal;
    throw new CallError(status, error, help);
}
