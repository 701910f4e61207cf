// Runs the games that tests/debug builds, for the Studio to attach to.
import { spawn } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { expect, onTestFinished } from "vitest";
import { command, type Studio } from "./studio";

export const GUARDS = `
action pace(steps: Number)
action run_to(place: Text)
event alarm
role Guard:
    shown var nerves = 0
    goal patrol()
    to patrol():
        repeat:
            pace(3)
    when alarm priority 1:
        nerves = 1
        say "Who goes there?"
        search()
    to search():
        repeat:
            run_to("gate")
`;

/** A folder that is removed when the test ends. */
export async function scratch(): Promise<string> {
    const folder = await mkdtemp(join(tmpdir(), "greenroom-"));
    onTestFinished(() => rm(folder, { recursive: true, force: true }));
    return folder;
}

/** A program that lies beside the command. It is killed when the test ends. */
export class Game {
    private readonly child;
    private readonly lines;
    private readonly ended;

    /** `obedient_game`, which takes orders. */
    static async of(script: string): Promise<Game> {
        const folder = await scratch();
        await writeFile(join(folder, "game.role"), script);
        return new Game("obedient_game", ["game.role"], folder);
    }

    constructor(
        program: string,
        words: string[],
        readonly folder: string,
    ) {
        this.child = spawn(join(dirname(command), program), words, {
            cwd: folder,
            stdio: ["pipe", "pipe", "inherit"],
        });
        this.lines = createInterface(this.child.stdout)[Symbol.asyncIterator]();
        this.ended = new Promise<number | null>((end) => this.child.on("close", end));
        onTestFinished(() => this.kill());
    }

    async nextLine(): Promise<string> {
        const next = await this.lines.next();
        if (next.done) throw new Error("the game has ended");
        return next.value;
    }

    /** Gives the answer to the last. */
    async obey(...orders: string[]): Promise<string> {
        let answer = "";
        for (const order of orders) {
            this.child.stdin.write(`${order}\n`);
            answer = await this.nextLine();
        }
        return answer;
    }

    /** Gives the address to attach to. With a file, the game records to that as well. */
    async listen(file = ""): Promise<string> {
        return (await this.obey(`listen 0 ${file}`)).replace("greenroom studio --attach ", "");
    }

    /** Gives its exit status. */
    quit(): Promise<number | null> {
        this.child.stdin.end();
        return this.ended;
    }

    async kill(): Promise<void> {
        this.child.kill("SIGKILL");
        await this.ended;
    }
}

export async function statusOf(studio: Studio) {
    return (await studio.call("frame", {})).status;
}

export async function reaches(studio: Studio, latest: number): Promise<void> {
    await expect.poll(async () => (await statusOf(studio)).latest).toBe(latest);
}

/** Each row as "12 gus says ...". */
export async function storyOf(studio: Studio, words = ""): Promise<string[]> {
    const { rows } = await studio.call("search", { words, detail: "story", limit: 500 });
    return rows.map(({ time, who, text }) => [time, who, text].filter((it) => it !== "").join(" "));
}

export async function reasonsOf(studio: Studio, who: string): Promise<string> {
    const { reasons } = await studio.call("why", { who });
    return reasons.map(({ text }) => text).join("\n");
}
