// The Studio with no server. What is saved stays in this browser.
import type { JSX } from "preact";
import { start } from "../start";
import { connectThrough } from "../state/connection";
import { notify } from "../state/notices";
import type { Answer, Files, Order } from "./messages";

const USUAL_EXAMPLE = "woggles";

const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
const waiting = new Map<number, (answer: Answer) => void>();
let nextId = 0;

worker.addEventListener("message", ({ data }: MessageEvent<Answer>) => {
    waiting.get(data.id)?.(data);
    waiting.delete(data.id);
});

function send(order: Order): Promise<Answer> {
    worker.postMessage(order);
    return new Promise((resolve) => waiting.set(order.id, resolve));
}

const keyFor = (example: string): string => `greenroom.playground.${example}`;

function editsTo(example: string): Files {
    try {
        return JSON.parse(localStorage.getItem(keyFor(example)) ?? "{}") as Files;
    } catch {
        return {};
    }
}

// Only what differs is kept, and only that goes over what another tab has kept.
function keepEdits(example: string, before: Files, after: Files): void {
    const edits = Object.entries(after).filter(([name, text]) => before[name] !== text);
    try {
        localStorage.setItem(
            keyFor(example),
            JSON.stringify({ ...editsTo(example), ...Object.fromEntries(edits) }),
        );
    } catch {
        notify("this browser will not keep that", {
            help: "copy it before you leave",
            isError: true,
        });
    }
}

function Examples({ names, chosen }: { names: string[]; chosen: string }): JSX.Element {
    const reset = (): void => {
        if (!confirm(`Throw away what you have saved in ${chosen}?`)) return;
        localStorage.removeItem(keyFor(chosen));
        location.reload();
    };
    return (
        <>
            <select
                aria-label="Example"
                value={chosen}
                onChange={(event) => (location.search = `example=${event.currentTarget.value}`)}
            >
                {names.map((name) => (
                    <option>{name}</option>
                ))}
            </select>
            <button onClick={reset}>Reset</button>
        </>
    );
}

async function open(): Promise<void> {
    const examples = (await (await fetch("examples.json")).json()) as Record<string, Files>;
    const names = Object.keys(examples);
    const example = new URLSearchParams(location.search).get("example") ?? USUAL_EXAMPLE;
    const files = names.includes(example) ? examples[example] : undefined;
    if (!files) throw new Error(`there is no example '${example}'; there are ${names.join(", ")}`);

    const [engine, edits] = [new URL("playground.js", location.href).href, editsTo(example)];
    const opened = await send({ id: nextId++, kind: "open", engine, example, files, edits });
    if (opened.status !== 200)
        throw new Error((JSON.parse(opened.json) as { error: string }).error);
    let saved = { ...files, ...edits };
    connectThrough(async (name, request) => {
        const answer = await send({ id: nextId++, kind: "call", name, request });
        if (answer.status === 0) throw new Error(answer.json);
        if (answer.files) keepEdits(example, saved, (saved = answer.files));
        return { status: answer.status, body: JSON.parse(answer.json) as unknown };
    });
    document.body.textContent = "";
    start(<Examples names={names} chosen={example} />);
}

document.body.textContent = "Setting the stage…";
open().catch((error: unknown) => {
    document.body.textContent = `The playground cannot start. ${String(error)}`;
});
