// Takes the place of `greenroom studio`, with tools/playground and files that are only in memory.
import type { Answer, Files, Order } from "./messages";

interface Engine {
    FS: {
        mkdirTree(path: string): void;
        writeFile(path: string, text: string): void;
        readFile(path: string, options: { encoding: "utf8" }): string;
    };
    stringToNewUTF8(text: string): number;
    UTF8ToString(text: number): string;
    _free(memory: number): void;
    _playground_open(folder: number): number;
    _playground_answer(name: number, body: number): number;
    _playground_keep_time(): number;
}

type Reply = Omit<Answer, "id">;

const CALLS_THAT_WRITE = ["write", "place"];

let session: { engine: Engine; folder: string } | undefined;

function ask(engine: Engine, call: (...texts: number[]) => number, ...texts: string[]): Reply {
    const copies = texts.map((text) => engine.stringToNewUTF8(text));
    const reply = engine.UTF8ToString(call(...copies));
    for (const copy of copies) engine._free(copy);
    return { status: Number(reply.slice(0, 3)), json: reply.slice(3) };
}

function answer(engine: Engine, name: string, request: string): Reply {
    return ask(
        engine,
        (...[one = 0, other = 0]) => engine._playground_answer(one, other),
        name,
        request,
    );
}

function store(engine: Engine, folder: string, files: Files): void {
    for (const [name, text] of Object.entries(files)) {
        const path = `${folder}/${name}`;
        engine.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
        engine.FS.writeFile(path, text);
    }
}

function filesIn(engine: Engine, folder: string): Files {
    const { files } = JSON.parse(answer(engine, "files", "{}").json) as {
        files: { file: string }[];
    };
    return Object.fromEntries(
        files.map(({ file }) => [
            file,
            engine.FS.readFile(`${folder}/${file}`, { encoding: "utf8" }),
        ]),
    );
}

async function open({
    engine: address,
    example,
    files,
    edits,
}: Order & { kind: "open" }): Promise<Reply> {
    const module = (await import(/* @vite-ignore */ address)) as { default: () => Promise<Engine> };
    const [engine, folder] = [await module.default(), `/${example}`];
    const begin = (): Reply => ask(engine, (path = 0) => engine._playground_open(path), folder);
    store(engine, folder, { ...files, ...edits });
    let reply = begin();
    if (reply.status !== 200) {
        // Edits with errors are then a reload that has failed, which the page shows and can mend.
        const blanks = Object.fromEntries(
            Object.keys(edits)
                .filter((name) => name.endsWith(".role"))
                .map((name) => [name, ""]),
        );
        store(engine, folder, { ...blanks, ...files });
        reply = begin();
        store(engine, folder, edits);
    }
    if (reply.status !== 200) return reply;
    session = { engine, folder };
    const keepTime = (): void => void setTimeout(keepTime, engine._playground_keep_time());
    keepTime();
    return reply;
}

async function obey(order: Order): Promise<Reply> {
    if (order.kind === "open") return open(order);
    if (!session) throw new Error("no production is open");
    const reply = answer(session.engine, order.name, order.request);
    return CALLS_THAT_WRITE.includes(order.name)
        ? { ...reply, files: filesIn(session.engine, session.folder) }
        : reply;
}

addEventListener("message", ({ data: order }: MessageEvent<Order>) => {
    void obey(order)
        .catch((error: unknown) => ({ status: 0, json: JSON.stringify({ error: String(error) }) }))
        .then((reply) => postMessage({ id: order.id, ...reply } satisfies Answer));
});
