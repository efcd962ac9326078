// Prints the median milliseconds of a selection for each argument after the client's path, and of a call.
const [client, ...queries] = process.argv.slice(2);
const crib = new (await import(client)).Toolcrib();

async function median(step) {
  const times = [];
  for (const query of queries) {
    const start = performance.now();
    await step(query);
    times.push(performance.now() - start);
  }
  return times.sort((a, b) => a - b)[times.length >> 1];
}

const select = await median((query) => crib.select({ query }));
const call = await median(() => crib.call({ tool: "timed_read", arguments: { id: 1 } }));
console.log(JSON.stringify([select, call]));
