// The notebook's side of the widget: a frame that holds the page, and the post between them.

function render({ model, el }) {
  const frame = document.createElement("iframe");
  const view = crypto.getRandomValues(new Uint32Array(1))[0]; // A widget may be shown twice.
  frame.title = "Ortona";
  frame.sandbox = "allow-scripts allow-forms";
  frame.style = `width:100%;height:${model.get("height")}px;border:0`;
  frame.srcdoc = model.get("_page");
  const fromPage = ({ data, source }) =>
    source === frame.contentWindow && model.send({ ...data, view });
  const fromKernel = (data) => {
    if (data.id === undefined || data.view === view) frame.contentWindow?.postMessage(data, "*");
  };
  addEventListener("message", fromPage);
  model.on("msg:custom", fromKernel);
  el.append(frame);
  return () => {
    removeEventListener("message", fromPage);
    model.off("msg:custom", fromKernel);
  };
}

export default { render };
