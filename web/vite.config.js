// Relative addresses, so that the folder works wherever it is put.
export default { base: "./", worker: { format: "es" }, build: { modulePreload: false } };
