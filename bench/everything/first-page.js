/** What a browser asks of `view` before it can show a run: the report, and the first rows of its table. */
export async function firstPage(url) {
  const get = async (address) => {
    const response = await fetch(address);
    if (!response.ok) throw new Error(`${address} gives ${response.status}`);
    return { address: response.url, text: await response.text() };
  };
  const base = (await get(url)).address.replace(/\/report$/, "");
  return JSON.parse((await get(`${base}/samples`)).text);
}
