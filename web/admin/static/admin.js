// The pages work without this. It adds copying, confirmations, drafts, progress and live runs.
"use strict";

const $ = (selector, within = document) => within.querySelector(selector);

document.addEventListener("click", async (event) => {
  const { target } = event;
  if (target.dataset.confirm && !confirm(target.dataset.confirm)) event.preventDefault();
  if ("all" in target.dataset) {
    for (const box of target.form.querySelectorAll("[name=tool]")) box.checked = target.checked;
  }
  if ("copy" in target.dataset) {
    const text = target.nextElementSibling;
    getSelection().selectAllChildren(text); // enough where the clipboard is closed, as over plain HTTP
    await navigator.clipboard?.writeText(text.textContent).then(() => (target.textContent = "Copied"), () => {});
  }
});

document.addEventListener("keydown", (event) => {
  if (event.key === "/" && !event.target.closest("input, textarea, select") && $("[type=search]")) {
    event.preventDefault();
    $("[type=search]").focus();
  }
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.target.form?.requestSubmit();
});

// What is typed in an editor outlives a reload, or a sign-in that ran out. A draft belongs to one
// version, and is dropped once a page reports a success.
if ($(".notice.good[role=status]") && sessionStorage.sent) sessionStorage.removeItem(sessionStorage.sent);
for (const form of document.querySelectorAll("form[data-draft]")) {
  const name = `draft ${form.dataset.draft}`;
  const fields = [...form.querySelectorAll("textarea, select, input:not([type])")];
  const draft = JSON.parse(sessionStorage.getItem(name) ?? "{}");
  for (const field of fields) field.value = draft[field.name] ?? field.value;
  form.addEventListener("input", () => sessionStorage.setItem(name, JSON.stringify(Object.fromEntries(fields.map((f) => [f.name, f.value])))));
  form.addEventListener("submit", () => (sessionStorage.sent = name));
}

// morph makes a node like its twin. It keeps the nodes that it can, and with them a click that is
// under way, the focus, and what has been opened.
function morph(node, twin) {
  if (node.isEqualNode(twin)) return;
  if (node.nodeName !== twin.nodeName || !(node instanceof Element)) return node.replaceWith(twin);
  for (const name of node.getAttributeNames()) if (name !== "open" && !twin.hasAttribute(name)) node.removeAttribute(name);
  for (const { name, value } of twin.attributes) node.setAttribute(name, value);
  const [children, twins] = [[...node.childNodes], [...twin.childNodes]];
  children.forEach((child, i) => (twins[i] ? morph(child, twins[i]) : child.remove()));
  node.append(...twins.slice(children.length));
}

// swap brings one element up to date from a fetched page, and reports whether that had it.
async function swap(id, response) {
  const twin = new DOMParser().parseFromString(await response.text(), "text/html").getElementById(id);
  if (twin) morph(document.getElementById(id), twin);
  return twin !== null;
}

// A slow form is sent in place, so that it keeps its files and can show progress.
for (const form of document.querySelectorAll("form[data-async]")) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const body = new FormData(form, event.submitter);
    const working = $(".working", form);
    const busy = (on) => {
      working.hidden = !on;
      for (const button of form.querySelectorAll("button")) button.disabled = on;
    };
    $("progress", working).removeAttribute("value");
    $("span", working).textContent = "Working…";
    busy(true);
    const polling = setInterval(async () => {
      const { done, total } = await fetch(`/progress/${body.get("progress")}`).then((r) => r.json()).catch(() => ({}));
      if (!total) return;
      Object.assign($("progress", working), { max: total, value: done });
      $("span", working).textContent = `Embedding ${done} of ${total} tools`;
    }, 300);
    const shown = await fetch(form.getAttribute("action"), { method: "POST", body }).then((r) => swap("result", r), () => false);
    if (!shown) $("#result").textContent = "The server did not answer, or your sign-in has ended. Sign in again in another tab, and retry.";
    clearInterval(polling);
    busy(false);
  });
}

// A run's page follows its events while it runs, and looks again now and then while it is paused.
function follow() {
  const { status, steps } = $("#live")?.dataset ?? {};
  const refresh = () => fetch(location.pathname).then((r) => swap("live", r), () => true);
  if (status === "requires_action") setTimeout(async () => (await refresh()) && follow(), 2000);
  if (status !== "running") return;
  const events = new EventSource(`${location.pathname}/events?after=${steps - 1}`);
  let shown = Promise.resolve();
  const then = (f) => (shown = shown.then(f));
  events.addEventListener("text", ({ data }) => then(() => $("#streaming")?.append(JSON.parse(data).text)));
  for (const step of ["model", "call", "wait", "limit"]) events.addEventListener(step, () => then(refresh));
  for (const last of ["run", "error"]) {
    events.addEventListener(last, () => {
      events.close();
      then(refresh).then((ok) => ok && setTimeout(follow, 500));
    });
  }
}
follow();
