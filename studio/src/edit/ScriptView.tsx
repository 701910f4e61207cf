import { fetchedView } from "./fetchedView";

export const ScriptView = fetchedView(async () => (await import("./DeskView")).DeskView);
