// For tests/server, which Vitest runs.
import { onTestFinished } from "vitest";
import { type Launch, Studio } from "./studio";

export { checkout, command, Studio } from "./studio";

/** Starts a server that is stopped when this test ends, and fails it by ending badly. */
export async function serve(launch: Launch): Promise<Studio> {
    const studio = await Studio.start(launch);
    onTestFinished(() => studio.stop());
    return studio;
}
