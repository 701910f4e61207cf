import { type ChildProcess, spawn } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { statusOf, storyOf } from "../support/game";
import { command, serve, type Studio } from "../support/server";

function launch(program: string, words: string[]): ChildProcess {
    const env = { ...process.env, PATH: `${process.env.PATH}:/usr/sbin` };
    const child = spawn(program, words, { env, stdio: ["ignore", "ignore", "pipe"] });
    onTestFinished(() => void child.kill("SIGKILL"));
    return child;
}

async function startBroker(): Promise<string> {
    const store = await mkdtemp(join(tmpdir(), "greenroom-"));
    onTestFinished(() => rm(store, { recursive: true, maxRetries: 5 }));
    const broker = launch("nats-server", ["-a", "127.0.0.1", "-p", "-1", "-js", "-sd", store]);
    return new Promise((found, fail) => {
        let log = "";
        broker.on("error", fail);
        broker.stderr?.on("data", (text) => {
            log += String(text);
            const address = /client connections on (\S+)[^]*Server is ready/.exec(log)?.[1];
            if (address) found(`nats://${address}`);
        });
    });
}

async function insidesOf(studio: Studio, who: string) {
    const { worker, ...mind } = await studio.call("mind", { who });
    const views = [mind, await studio.call("why", { who }), await studio.call("outlook", { who })];
    return { worker, views };
}

test("a mind in a worker is inspected, rewound and edited like one at home", async () => {
    const url = await startBroker();
    for (const name of ["north", "south"])
        launch(command, ["worker", "--nats", url, "--name", name]);
    const nats = ["--nats", url, "--workers", "2", "--worker-timeout", "1m"];
    const home = await serve({ example: "farm", args: ["--paused"] });
    const away = await serve({ example: "farm", args: ["--paused", ...nats] });
    const both = (act: (studio: Studio) => Promise<unknown>) => Promise.all([home, away].map(act));
    async function expectTheSame() {
        const workers = new Set<string | undefined>();
        for (const who of ["pig", "dolly", "scamp"]) {
            const { worker, views } = await insidesOf(away, who);
            expect({ views }).toEqual(await insidesOf(home, who));
            workers.add(worker);
        }
        expect(await storyOf(away)).toEqual(await storyOf(home));
        return workers;
    }

    await both((studio) => studio.call("step", { by: 3 }));
    expect(await expectTheSame()).toEqual(new Set(["north", "south"]));

    await both((studio) => studio.call("seek", { time: 1 }));
    await expectTheSame();

    await both(async (studio) => {
        const script = await studio.read("sheep.role");
        await studio.write("sheep.role", `${script}\nfact shorn\n`);
        await expect.poll(async () => (await statusOf(studio)).reloads).toBeGreaterThan(0);
        await studio.call("step", { by: 1 });
    });
    expect(await expectTheSame()).toEqual(new Set(["north", "south"]));
});
