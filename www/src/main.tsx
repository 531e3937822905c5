import { render } from "preact";
import "./shell/base.css";
import { listenForFiles } from "./share/files";
import { startUp } from "./share/startUp";
import { App } from "./shell/App";
import { isEmbedded } from "./shell/embedding";
import { listenForShortcuts } from "./shell/shortcuts";

render(<App />, document.getElementById("app") as HTMLElement);
if (!isEmbedded) {
  listenForShortcuts();
  listenForFiles();
}
void startUp();
