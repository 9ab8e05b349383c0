import { render } from "preact";
import "./style.css";
import { App } from "./App";
import { readReport } from "./report";
import { Empty } from "./widgets/Empty";

const root = document.body.appendChild(document.createElement("div"));
root.className = "app";

readReport(document.getElementById("report")?.textContent ?? "").then(
  (report) => render(<App report={report} />, root),
  (error) =>
    render(
      <Empty title="This page's data cannot be read">
        The file is damaged, or the browser is too old. {String(error)}
      </Empty>,
      root,
    ),
);
