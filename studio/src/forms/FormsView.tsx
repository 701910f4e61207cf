import { fetchedView } from "../edit/fetchedView";

export const FormsView = fetchedView(async () => (await import("./FormDesk")).FormDesk);
