// A client of the compact socket, written from the manual.

/** Makes a function that turns each of one socket's changes into the whole view that it leads to. */
export function wholeViews(): (message: string | Buffer) => string {
  let view = Buffer.alloc(0);
  return (message) => {
    const text = String(message);
    if (!text.startsWith("[")) {
      if (text.includes('"lobby":')) view = Buffer.from(text);
      return text;
    }
    const steps = JSON.parse(text) as (number | string)[];
    const pieces: Buffer[] = [];
    let at = 0;
    for (let step = 0; step < steps.length; step += 3) {
      const [keep, drop = 0, insert = ""] = steps.slice(step, step + 3) as [number, number?, string?];
      pieces.push(view.subarray(at, at + keep), Buffer.from(insert));
      at += keep + drop;
    }
    if (at !== view.length) throw new Error("a change does not fit the view before it");
    view = Buffer.concat(pieces);
    return view.toString();
  };
}
