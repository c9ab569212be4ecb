// Loaded into each Node of a sandbox that plays a Mac. See set-up.sh.
const childProcess = process.getBuiltinModule("node:child_process");
const fs = process.getBuiltinModule("node:fs");

const directory = process.env.TEST_MAC;
// Neither is for the programs that this one starts, and another Node gets them again from the wrapper.
delete process.env.TEST_MAC;
delete process.env.LD_PRELOAD;
process.execPath = directory.replace(/mac$/, "bin/node");
Object.defineProperty(process, "platform", { value: "darwin" });

const failure = (code, what) => Object.assign(new Error(`${what} ${code}`), { code });

for (const name of ["readFileSync", "readdirSync", "readlinkSync"]) {
  const real = fs[name];
  fs[name] = (path, ...rest) => {
    if (String(path).startsWith("/proc")) throw failure("ENOENT", path);
    return real(path, ...rest);
  };
}

for (const name of ["spawn", "spawnSync"]) {
  const real = childProcess[name];
  childProcess[name] = (program, args, ...rest) => {
    if (!/(^|\/)ps$/.test(program)) return real(program, args, ...rest);
    if (!fs.existsSync(`${directory}/ps-forbidden`))
      return real("/bin/sh", [`${__dirname}/ps.sh`, directory, ...args], ...rest);
    // Node reports most failures to start in an event, but this one at once.
    if (name === "spawn") throw failure("EPERM", name);
    return { error: failure("EPERM", name), status: null, stdout: null };
  };
}

const kill = process.kill;
process.kill = (pid, signal) => {
  if (!fs.existsSync(`${directory}/signals-forbidden`)) return kill(pid, signal);
  kill(pid, 0);
  throw failure("EPERM", "kill");
};

process.getBuiltinModule("node:module").syncBuiltinESMExports();
