import { execFileSync } from "node:child_process";
import * as fs from "node:fs/promises";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { checkout, command, serve, type Studio } from "../support/server";

const FROG =
    'use std.body\n\nrole Frog plays Body:\n    goal live()\n    to live(): say "Ribbit."\n';
const SECRET = "role Secret: the_password\n";

function pond(files: Record<string, string> = {}, path?: string): Promise<Studio> {
    return serve({ files: { "frog.role": FROG, ...files }, path, args: ["--paused"] });
}

const at = (studio: Studio, file: string) => join(studio.folder, file);

async function listed(studio: Studio): Promise<string[]> {
    return (await studio.call("files", {})).files.map(({ file }) => file);
}

async function edit(studio: Studio, file: string, change: (text: string) => string): Promise<void> {
    const { text, version } = await studio.call("read", { file });
    await studio.call("write", { file, text: change(text), version });
}

async function expectRefused(studio: Studio, file: string, reason: RegExp): Promise<void> {
    const refused = { status: 403, error: expect.stringMatching(reason) as string };
    expect(await studio.refusal("read", { file }), file).toMatchObject(refused);
    const writing = { file, text: "# spoilt", version: null };
    expect(await studio.refusal("write", writing), file).toMatchObject(refused);
}

describe("the production's files", () => {
    test("are its scripts, its stage files and its settings", async () => {
        const studio = await pond({
            "birds/heron.role": "",
            "production.stage": "cast: pip: Frog",
            "other.stage": "",
            "studio.json": "{}",
            "notes.txt": "",
            ".old/frog.role": "",
        });
        expect(await listed(studio)).toEqual([
            "birds/heron.role",
            "frog.role",
            "other.stage",
            "production.stage",
            "studio.json",
        ]);
        expect(await studio.call("files", {})).toMatchObject({
            production: studio.folder,
            stageFile: "production.stage",
        });
        expect((await studio.refusal("read", { file: "toad.role" })).status).toBe(404);
    });

    test("of one script are only those that it is made of", async () => {
        const files = {
            "pond.role": "use frog\n",
            "pond.stage": "cast pip: Frog\n",
            "stranger.role": SECRET,
        };
        const studio = await pond(files, "pond.role");
        expect(await listed(studio)).toEqual(["frog.role", "pond.role", "pond.stage"]);
        expect((await studio.refusal("read", { file: "stranger.role" })).status).toBe(404);
        const toad = { file: "toad.role", text: "kind Toad\n", version: null };
        expect((await studio.refusal("write", toad)).error).toMatch(/not part of this production/);

        await edit(studio, "pond.role", (text) => `${text}use toad\n`);
        await studio.call("write", toad);
        expect((await studio.call("check", { drafts: [] })).problems).toEqual([]);
    });

    test("include the standard library, which cannot be written", async () => {
        const studio = await pond({ "std/props.role": "# Ours.\n" });
        const file = "std/body.role";
        const { text, version, writable } = await studio.call("read", { file });
        expect([text, writable]).toEqual([await fs.readFile(join(checkout, file), "utf8"), false]);
        for (const given of [version, null])
            expect((await studio.refusal("write", { file, text, version: given })).status).toBe(
                403,
            );

        const { standard } = await studio.call("files", {});
        expect(standard).toContain(file);
        expect(standard).not.toContain("std/props.role");
        await edit(studio, "std/props.role", () => "# Still ours.\n");
    });

    test("are watched, whoever changes them", async () => {
        const studio = await pond();
        const revision = async () => (await studio.call("frame", {})).status.filesRevision;
        const before = await revision();
        await studio.write("studio.json", "{}");
        await expect.poll(revision).toBeGreaterThan(before);
    });

    test("are found for a recording that was made in another folder", async () => {
        const maker = await pond({ "birds/heron.role": FROG.replace("Frog", "Heron") });
        const recording = at(maker, "../day.recording");
        execFileSync(command, ["run", maker.folder, "--seconds", "1", "--record", recording]);
        const studio = await serve({
            files: { "frog.role": FROG, "heron.role": "", "birds/heron.role": "" },
            path: recording,
            args: ["--scripts", "."],
        });
        expect((await studio.call("mind", { who: "heron" })).place?.file).toBe("birds/heron.role");
    });
});

describe("nothing else is reached", () => {
    test("by its name", async () => {
        const studio = await pond({ "../secret.role": SECRET, ".hidden.role": "", "a.txt": "" });
        await expectRefused(studio, "../secret.role", /'\.\.'/);
        await expectRefused(studio, "std/../../secret.role", /'\.\.'/);
        await expectRefused(studio, at(studio, "frog.role"), /start from the production's folder/);
        await expectRefused(studio, "a.txt\0.role", /control character/);
        await expectRefused(studio, ".hidden.role", /hidden/);
        await expectRefused(studio, ".git/hook.role", /hidden/);
        await expectRefused(studio, "a.txt", /must end in/);
        await expectRefused(studio, "birds/studio.json", /must end in/);
        await expectRefused(studio, "frog.role/", /no name after it/);
        await expectRefused(studio, "", /empty/);
        await expectRefused(studio, `${"a/".repeat(600)}b.role`, /too long/);
        const drafts = [{ file: "../secret.role", text: "" }];
        expect((await studio.refusal("check", { drafts })).status).toBe(403);
        expect(await studio.read("../secret.role")).toBe(SECRET);
    });

    test("through a link", async () => {
        const studio = await pond({ "../production2/secret.role": SECRET, "notes.txt": "" });
        await fs.symlink("../production2/secret.role", at(studio, "file.role"));
        await fs.symlink("../production2", at(studio, "folder"));
        await fs.symlink("../production2/new.role", at(studio, "dangling.role"));
        await fs.symlink("notes.txt", at(studio, "notes.role"));
        await fs.symlink("loop.role", at(studio, "loop.role"));
        for (const file of ["file.role", "folder/secret.role", "folder/a/b.role", "dangling.role"])
            await expectRefused(studio, file, /link leads from this outside/);
        await expectRefused(studio, "notes.role", /another sort/);
        await expectRefused(studio, "loop.role", /symbolic links/);

        expect(await listed(studio)).toEqual(["frog.role"]);
        expect(await fs.readdir(at(studio, "../production2"))).toEqual(["secret.role"]);
        const outside = { file: "file.role", message: "this leads outside the production" };
        const problems = (await studio.call("check", { drafts: [] })).problems;
        expect(problems).toContainEqual(expect.objectContaining(outside));
        await expect
            .poll(async () => (await studio.call("problems", {})).problems)
            .toContainEqual(expect.objectContaining(outside));
    });

    test("as a map", async () => {
        const studio = await pond({ "../secret.map": "type octile\nheight 1\nwidth 1\nmap\n.\n" });
        const drafts = [{ file: "a.stage", text: 'map "../secret.map"\n' }];
        const { problems } = await studio.call("check", { drafts });
        expect(problems[0]?.message).toBe("this leads outside the production");
    });

    test("and a pipe or a folder holds nothing up", async () => {
        const studio = await pond();
        execFileSync("mkfifo", [at(studio, "pipe.role")]);
        await fs.mkdir(at(studio, "folder.role"));
        await expectRefused(studio, "pipe.role", /not an ordinary file/);
        await expectRefused(studio, "folder.role", /it is a folder/);
        expect(await listed(studio)).toEqual(["frog.role"]);
    });
});

describe("a write", () => {
    test("makes folders, keeps permissions, and follows a link inside", async () => {
        const studio = await pond();
        await studio.call("write", { file: "birds/héron.role", text: "# é\n", version: null });
        await fs.chmod(at(studio, "birds/héron.role"), 0o640);
        await fs.symlink("birds/héron.role", at(studio, "link.role"));
        await edit(studio, "link.role", (text) => `${text}# 🐸\n`);
        expect(await studio.read("birds/héron.role")).toBe("# é\n# 🐸\n");
        expect((await fs.stat(at(studio, "birds/héron.role"))).mode & 0o777).toBe(0o640);
        expect(await fs.readdir(at(studio, "birds"))).toEqual(["héron.role"]);
    });

    test("never replaces a version that has not been read", async () => {
        const studio = await pond();
        const file = "frog.role";
        const { version } = await studio.call("read", { file });
        const theirs = FROG.replace("Ribbit", "Rabbit");
        await studio.write(file, theirs);
        for (const stale of [version, null]) {
            const { status } = await studio.refusal("write", { file, text: "", version: stale });
            expect(status).toBe(409);
        }
        expect(await studio.read(file)).toBe(theirs);

        await fs.rm(at(studio, file));
        const refusal = await studio.refusal("write", { file, text: "", version });
        expect([refusal.status, refusal.error]).toEqual([409, expect.stringMatching(/deleted/)]);
    });

    test("keeps the byte order mark and the line endings", async () => {
        const studio = await pond();
        const forms = [
            ["\uFEFF# a\r\n# b\r\n", "\uFEFF# a\r\n\r\n# new\r\n# b\r\n"],
            ["# a\r# b", "# a\r\r# new\r# b"],
            ["# a\r\n# b\n# c\n", "# a\r\n\n# new\n# b\n# c\n"],
            ["# a\r# b\n# c\n", "# a\r\r# new\n# b\n# c\n"],
        ] as const;
        for (const [before, after] of forms) {
            await studio.write("a.role", before);
            expect((await studio.call("read", { file: "a.role" })).text).toMatch(/^# a\n# b/);
            await edit(studio, "a.role", (text) => text.replace("# b", "\n# new\n# b"));
            expect(await studio.read("a.role")).toBe(after);
        }
    });

    test("is refused for a file that is not UTF-8, which can still be read", async () => {
        const studio = await pond();
        for (const encoding of ["latin1", "utf16le"] as const) {
            const bytes = Buffer.from("# café\n", encoding);
            await fs.writeFile(at(studio, "a.role"), bytes);
            const { text, version, writable } = await studio.call("read", { file: "a.role" });
            expect([text[0], writable]).toEqual(["#", false]);
            const { error } = await studio.refusal("write", { file: "a.role", text, version });
            expect(error).toMatch(/not UTF-8/);
            expect(await fs.readFile(at(studio, "a.role"))).toEqual(bytes);
        }
    });

    test("loses nothing when the text is too long, or the disk has no room", async () => {
        const studio = await pond();
        const file = "frog.role";
        const { version } = await studio.call("read", { file });
        const refusal = (length: number) =>
            studio.refusal("write", { file, text: "#".repeat(length), version });
        expect((await refusal(4 * 2 ** 20 + 1)).error).toMatch(/limit of 4 MiB/);
        execFileSync("prlimit", [`--pid=${studio.pid}`, "--fsize=4096"]);
        expect((await refusal(5000)).error).toMatch(/frog.role: cannot write this/);
        expect(await studio.read(file)).toBe(FROG);
        expect(await fs.readdir(studio.folder)).toEqual([file]);
    });
});

describe("a check", () => {
    test("lays drafts over the files, and writes nothing", async () => {
        const studio = await pond({ "pond.stage": "cast:\n    pip: Frog\n" });
        const check = async (drafts: Record<string, string>) => {
            const sent = Object.entries(drafts).map(([file, text]) => ({ file, text }));
            return (await studio.call("check", { drafts: sent })).problems;
        };
        expect(await check({ "frog.role": FROG.replace("goal live", "goal lvie") })).toMatchObject([
            { kind: "error", file: "frog.role", line: 4, column: 10, help: "did you mean 'live'?" },
        ]);
        const toad = { "pond.stage": "cast:\n    pip: Toad\n" };
        expect(await check(toad)).toMatchObject([{ file: "pond.stage", line: 2, column: 10 }]);
        expect(await check({ ...toad, "new/toad.role": "kind Toad\n" })).toEqual([]);
        expect(await check({ "new/frog.role": "rol" })).toMatchObject([{ file: "new/frog.role" }]);
        expect(await check({ "studio.json": '{\n  "a": 1,\n}' })).toMatchObject([
            { file: "studio.json", line: 3, column: 1, message: "this is not JSON" },
        ]);
        expect(await check({})).toEqual([]);
        expect(await fs.readdir(studio.folder)).toEqual(["frog.role", "pond.stage"]);
    });
});
