import type { Page } from "@playwright/test";
import { expect, type Studio, test } from "../support/browser";
import { MARKUP, pasture } from "../support/pasture";

const paused = (example: string) => ({ example, args: ["--paused"] });
const button = (page: Page, name: string | RegExp) =>
    page.getByRole("button", { name, exact: true });
const canvas = (page: Page) => page.getByRole("img", { name: "The stage" });
const nameTag = (page: Page, name: string) => page.locator(".caption-name", { hasText: name });

async function figureOf(studio: Studio, who: string) {
    return (await studio.call("frame", {})).figures.find(({ name }) => name === who);
}

async function told(studio: Studio, words: string): Promise<number> {
    return (await studio.call("search", { words, detail: "actions", limit: 9 })).rows.length;
}

test("a newcomer sees a woggle speak, clicks on it, and is told why", async ({ page, open }) => {
    const studio = await open(paused("woggles"));
    await expect(page.getByRole("note")).toContainText("Bear looks after everyone");
    await studio.call("step", { by: 6 });
    await expect(page.locator(".caption-speech", { hasText: "That's enough" })).toBeVisible();
    const reasons = page.getByRole("list", { name: "Reasons" });
    // On a busy machine the camera may still be moving, and a click can miss.
    await expect(async () => {
        await nameTag(page, "bear").hover();
        const tag = (await nameTag(page, "bear").boundingBox())!;
        await page.mouse.click(tag.x + tag.width / 2, tag.y - 18);
        await expect(reasons).toBeVisible({ timeout: 5000 });
    }).toPass();
    await expect(reasons).toContainText("protect(shrimp, player)");
    await expect(page.getByRole("note")).toHaveCount(0);
});

test("a caption at the edge cannot scroll the rest away from their bodies", async ({
    page,
    open,
}) => {
    await open(pasture());
    const scrolled = await nameTag(page, "dolly").evaluate((tag) => {
        const layer = tag.parentElement!;
        tag.style.translate = `${layer.clientWidth - 5}px 0`;
        tag.scrollIntoView();
        return layer.scrollLeft;
    });
    expect(scrolled).toBe(0);
});

test("a body is drawn in its colour, under the director's light", async ({ page, open }) => {
    const role = `use std.theatre
role Lamp:
    goal dim()
    to dim():
        wait 1s
        set_light(0)
`;
    const stage =
        "size 8 by 8\ncast lamp: Lamp\ncast ann: Body at (4, 4) facing 90 radius 2 height 4 colour red\n";
    const studio = await open({ files: { "a.role": role, "a.stage": stage }, args: ["--paused"] });
    await expect(nameTag(page, "ann")).toBeVisible();
    const redness = async () => {
        const picture = (await canvas(page).screenshot()).toString("base64");
        return page.evaluate(async (bytes) => {
            const image = new Image();
            image.src = `data:image/png;base64,${bytes}`;
            await image.decode();
            const pen = new OffscreenCanvas(1, 1).getContext("2d")!;
            pen.drawImage(image, -image.width >> 1, -image.height >> 1);
            const [red = 0, green = 0] = pen.getImageData(0, 0, 1, 1).data;
            return red - green;
        }, picture);
    };
    await expect.poll(redness).toBeGreaterThan(100);
    await studio.call("step", { by: 2 });
    await expect.poll(redness).toBeLessThan(70);
});

test("a line is shown as text, and can be spoken by a local voice", async ({ page, open }) => {
    await page.addInitScript(() => {
        const voices = [
            { name: "far", localService: false, lang: "en" },
            { name: "near", localService: true, lang: "en" },
        ];
        Object.assign(window, {
            SpeechSynthesisUtterance: class {
                constructor(readonly text: string) {}
            },
        });
        Object.assign(speechSynthesis, {
            getVoices: () => voices,
            speak: ({ voice, text }: SpeechSynthesisUtterance) =>
                (document.body.dataset.spoken = `${voice?.name}: ${text}`),
        });
    });
    const studio = await open(pasture());
    await studio.call("step", { by: 2.1 });
    await expect(page.locator(".caption-speech")).toHaveText(MARKUP);
    await button(page, "Speak the lines aloud").click();
    await studio.call("seek", { time: 1.9 });
    await studio.call("speed", { speed: 0.05 });
    await studio.call("play", {});
    await expect(page.locator("body")).toHaveAttribute("data-spoken", `near: ${MARKUP}`);
    await expect(page.locator("img[src=x]")).toHaveCount(0);
});

test("a woggle is played by keys and pointer, and by the sonar", async ({ page, open }) => {
    const studio = await open(paused("woggles"));
    const northing = async () => (await figureOf(studio, "player"))?.at[1];
    await button(page, "Play as player").click();
    await expect(nameTag(page, "player (you)")).toBeVisible();
    await page.keyboard.press("ArrowUp");
    await expect.poll(northing).toBeCloseTo(4.6, 1);
    await page.keyboard.press("4");
    await expect.poll(() => told(studio, "player puff")).toBeGreaterThan(0);

    await button(page, "Sonar").click();
    await page.getByRole("tab", { name: "Story" }).hover();
    await expect.poll(northing).toBeUndefined();
    await canvas(page).hover({ force: true });
    await expect.poll(northing).toBeDefined();
    await button(page, "Let go").click();
    await expect(button(page, "Play as player")).toBeVisible();
    await expect.poll(northing).toBeDefined();
});

test("a sheep is sent somewhere, and seen through, beside its own map", async ({ page, open }) => {
    const studio = await open(paused("farm"));
    await studio.call("step", { by: 14 });
    await page.getByLabel("Character", { exact: true }).selectOption("dolly");
    await button(page, "Show its view of the world").click();
    await expect(page.getByRole("img", { name: /^Map: .*rex remembered/ })).toBeVisible();
    await button(page, "Eyes").click();
    await expect(nameTag(page, "dolly")).toHaveCount(0);

    await button(page, "Top").click();
    await button(page, "Play as dolly").click();
    await expect(button(page, "Let go")).toBeVisible();
    const { width, height } = (await canvas(page).boundingBox())!;
    await canvas(page).click({ position: { x: width * 0.38, y: height * 0.62 }, force: true });
    await expect.poll(() => told(studio, "dolly move_to_point")).toBeGreaterThan(0);
});

test("a player in the maze has its image, and takes typed commands", async ({
    page,
    open,
    expectedErrors,
}) => {
    expectedErrors.push(/status of 400/);
    const studio = await open(paused("maze"));
    await expect(button(page, "Play as ash")).toBeVisible();
    await page.keyboard.press("p");
    await page.keyboard.press("o");
    await expect(page.getByRole("img", { name: "What its vision shows" })).toBeVisible();
    await page.keyboard.press("Enter");
    await page.keyboard.type("explroe\n");
    await expect(page.getByRole("alert")).toContainText("did you mean 'explore'?");
    await page.getByRole("combobox", { name: "Command" }).fill("recite_map");
    await page.keyboard.press("Enter");
    await expect.poll(() => told(studio, "ash recite_map")).toBeGreaterThan(0);
    await studio.call("speed", { speed: 0.05 });
    await studio.call("command", { line: "move_to(apples)" });
    await expect(page.getByRole("log")).toContainText("ash fails to move_to(apples");
});

test("a choice in the trial is answered with a key", async ({ page, open }) => {
    const studio = await open(paused("trial"));
    await studio.call("set-breakpoints", {
        breakpoints: [{ kind: "goal", goal: "offer", who: null }],
    });
    await studio.call("step", { by: 200 });
    const { offers } = await studio.call("frame", {});
    await expect(page.getByRole("group", { name: "Choose" })).toContainText(offers[0]!.options[1]!);
    await page.keyboard.press("2");
    await expect.poll(() => told(studio, `you ${offers[0]!.options[1]}`)).toBeGreaterThan(0);
});

test("a fault in studio.json is shown, and so is a lost server", async ({
    page,
    open,
    expectedErrors,
}) => {
    expectedErrors.push(/ERR_/);
    const studio = await open(pasture());
    await studio.write("studio.json", '{"looks": {"Sheep": {"shape": "sheep"}}}');
    await expect(page.getByRole("alert")).toContainText("'looks.Sheep.shape' must be one of");
    await studio.write("studio.json", '{\n"sonar": true,\n}');
    await expect(page.getByRole("alert")).toContainText(/not JSON.*studio\.json:3/);
    await studio.write("studio.json", `{"welcome": "${MARKUP}"}`);
    await expect(page.getByRole("note")).toContainText(MARKUP);
    await expect(page.getByRole("alert")).toHaveCount(0);
    await studio.stop();
    await expect(page.getByRole("main").getByRole("alert")).toContainText("cannot be reached");
});

test("the keyboard reaches every view, and the theme is kept", async ({ page, open }) => {
    await open(pasture());
    await expect(nameTag(page, "dolly")).toBeVisible();
    await page.keyboard.press("n");
    await page.keyboard.press("m");
    await expect(page.getByRole("treeitem", { name: /^graze/ })).toBeVisible();
    await page.getByRole("tab", { name: "Mind" }).press("ArrowRight");
    await expect(page.getByRole("tab", { name: "Why", selected: true })).toBeFocused();
    await page.keyboard.press("?");
    await expect(page.getByRole("dialog", { name: "Keys" })).toContainText("Play or pause");
    await button(page, "Dark theme").click();
    await page.reload();
    await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
});

test("Bouncy is scolded by a button, and called by a voice", async ({ page, open }) => {
    await page.addInitScript(() => {
        navigator.mediaDevices.getUserMedia = async () => {
            const context = new AudioContext();
            const [voice, sink] = [
                context.createOscillator(),
                context.createMediaStreamDestination(),
            ];
            voice.connect(sink);
            voice.start();
            return sink.stream;
        };
    });
    const studio = await open(paused("bouncy"));
    await button(page, "Scold").click();
    await expect.poll(() => told(studio, "master pointing")).toBeGreaterThan(0);
    await button(page, "Microphone").click();
    await expect(button(page, "Microphone: call")).toBeVisible();
    await expect.poll(() => told(studio, "master sets call")).toBeGreaterThan(0);
});
