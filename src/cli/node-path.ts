// Tells shell/find-node.sh which program to run from now on.
// Usage: node-path.js NODE_AS_CALLED LINKER_VARIABLES_BEFORE
const [called = "", linkerBefore] = process.argv.slice(2);
const { LD_LIBRARY_PATH = "", LD_PRELOAD = "", NODE_OPTIONS } = process.env;

// A wrapper that gives Node options or libraries is there for a reason. A version manager's shim only chooses.
const altered = process.execArgv.length > 0 || NODE_OPTIONS || `${LD_LIBRARY_PATH}:${LD_PRELOAD}` !== linkerBefore;
const path = altered && !called.endsWith("/shims/node") ? called : process.execPath;

// The marks set the path apart from whatever a version manager prints.
process.stdout.write(`<node>${path}</node>\n`);
