import { health, init, plan } from "rollproof";
import { CLUSTER, SPEC } from "./samples.js";
import { errorView, healthView, planView } from "./views.js";

/** @param {string} id */
const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
const [input, messages, output] = [byId("input"), byId("messages"), byId("output")];

/** @param {string} text */
function view(text) {
  if (!text.trim()) return ["Verdicts, causes and values will show here."];
  // A spec has the shape of a Kubernetes object, so the engine can say which of the two this is.
  const { verdicts } = health(text, { messages: messages.checked });
  const isSpec = verdicts.length === 1 && verdicts[0].apiVersion.startsWith("rollproof/");
  return isSpec ? planView(plan(text, { allowAbsentCharts: true })) : healthView(verdicts);
}

async function show() {
  try {
    await init();
    output.replaceChildren(...view(input.value));
  } catch (error) {
    output.replaceChildren(errorView(error));
  }
}

/** @param {string} text */
function load(text) {
  input.value = text;
  show();
}

input.addEventListener("input", show);
messages.addEventListener("change", show);
byId("sample-cluster").addEventListener("click", () => load(CLUSTER));
byId("sample-spec").addEventListener("click", () => load(SPEC));
load(CLUSTER);
