// Runs the real `greenroom studio` on a production that a test is free to change.
import { spawn } from "node:child_process";
import { cp, mkdir, mkdtemp, readFile, realpath, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { CallName, Refusal, ReplyOf, RequestOf } from "../../src/protocol";
import { type Answer, request, type Sending } from "./http";

export const checkout = fileURLToPath(new URL("../../..", import.meta.url));
export const command = resolve(
    process.env.GREENROOM_COMMAND ?? join(checkout, "build/release/bin/greenroom"),
);

export interface Launch {
    /** A folder of examples/, which is copied. */
    example?: string;
    /** Written into the folder, over any example. */
    files?: Record<string, string>;
    /** What to open instead of the folder, such as a recording. Null for nothing. */
    path?: string | null;
    /** More for the command line. It runs in the folder. */
    args?: string[];
    /** With BROWSER among these, it is allowed to start that. */
    env?: Record<string, string>;
}

/** A temporary folder that holds the production. */
async function furnish({ example, files = {} }: Launch): Promise<string> {
    const parent = await realpath(await mkdtemp(join(tmpdir(), "greenroom-")));
    const folder = join(parent, example ?? "production");
    await mkdir(folder);
    if (example) await cp(join(checkout, "examples", example), folder, { recursive: true });
    for (const [file, text] of Object.entries(files)) {
        await mkdir(dirname(join(folder, file)), { recursive: true });
        await writeFile(join(folder, file), text);
    }
    return folder;
}

export class Studio {
    /** What to open in a browser. */
    address = "";
    /** All that it has printed, on both streams. */
    output = "";

    private readonly child;
    private readonly ended: Promise<number | string | null>;

    /** Rejects, with what the command said, if it ends instead of serving. */
    static async start(launch: Launch): Promise<Studio> {
        const studio = new Studio(await furnish(launch), launch);
        studio.address = await studio.printedAddress();
        return studio;
    }

    private constructor(
        /** The production. The folder above it is the test's too, and is removed with it. */
        readonly folder: string,
        { path = folder, args = [], env = {} }: Launch,
    ) {
        const words = [...(path === null ? [] : [path]), ...args];
        if (!("BROWSER" in env)) words.push("--no-browser");
        this.child = spawn(command, ["studio", ...words], {
            cwd: folder,
            env: { ...process.env, ...env },
            stdio: ["ignore", "pipe", "pipe"],
        });
        for (const stream of [this.child.stdout, this.child.stderr])
            stream.setEncoding("utf8").on("data", (text: string) => (this.output += text));

        const abandon = () => this.child.kill("SIGKILL");
        process.on("exit", abandon);
        this.ended = new Promise<number | string | null>((end) => {
            this.child.on("error", (error) => end(error.message));
            this.child.on("close", (status, signal) => end(status ?? signal));
        }).finally(() => process.off("exit", abandon));
    }

    private async printedAddress(): Promise<string> {
        const printed = new Promise<string>((found) => {
            this.child.stdout.on("data", () => {
                const address = /(http:\/\/\S+#token=\w+)\W/.exec(this.output)?.[1];
                if (address) found(address);
            });
        });
        const address = await Promise.race([printed, this.ended.then(() => null)]);
        if (address) return address;
        await this.clearAway();
        throw await this.failure();
    }

    get origin(): string {
        return new URL(this.address).origin;
    }

    get pid(): number | undefined {
        return this.child.pid;
    }

    get token(): string {
        return this.address.slice(this.address.indexOf("=") + 1);
    }

    /** Throws unless it succeeds. */
    async call<N extends CallName>(name: N, fields: RequestOf<N>): Promise<ReplyOf<N>> {
        const { status, text } = await this.post(name, JSON.stringify(fields));
        if (status !== 200) throw new Error(`'${name}' gave status ${status}: ${text}`);
        return JSON.parse(text) as ReplyOf<N>;
    }

    /** Throws if it succeeds. */
    async refusal(name: string, fields: unknown): Promise<Refusal & { status: number }> {
        const { status, text } = await this.post(name, JSON.stringify(fields));
        if (status === 200) throw new Error(`'${name}' was not refused: ${text}`);
        return { status, ...(JSON.parse(text) as Refusal) };
    }

    /** Sends any body at all to a call, with the token. */
    post(name: string, body: string | Buffer, headers: Sending["headers"] = {}): Promise<Answer> {
        return this.request(`/api/${name}`, {
            method: "POST",
            headers: { Authorization: `Bearer ${this.token}`, ...headers },
            body,
        });
    }

    /** Sends only what it is given. */
    request(path: string, sending: Sending = {}): Promise<Answer> {
        return request(this.origin, path, sending);
    }

    read(file: string): Promise<string> {
        return readFile(join(this.folder, file), "utf8");
    }

    write(file: string, text: string): Promise<void> {
        return writeFile(join(this.folder, file), text);
    }

    /** Throws unless it ends cleanly. It may be called again. */
    async stop(signal: NodeJS.Signals = "SIGTERM"): Promise<void> {
        this.child.kill(signal);
        const lastResort = setTimeout(() => this.child.kill("SIGKILL"), 30_000);
        const status = await this.ended;
        clearTimeout(lastResort);
        await this.clearAway();
        if (status !== 0 || /==\d+==.*Sanitizer|:\d+:\d+: runtime error: /.test(this.output))
            throw await this.failure();
    }

    private clearAway(): Promise<void> {
        return rm(dirname(this.folder), { recursive: true, force: true });
    }

    private async failure(): Promise<Error> {
        return new Error(`${command} ended with status ${await this.ended}:\n${this.output}`);
    }
}
