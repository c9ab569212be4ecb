import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { mask } from "../../src/context/mask.ts";

// Put together here, so that no scanner takes this file for a leak.
const random = (length) => "a1B2c3D4".repeat(20).slice(0, length);
const pem = (edge) => `-----${edge} RSA PRIVATE` + " KEY-----";
const BODY = `${random(64)}\n${random(62)}+/\n${random(10)}==`;

test.each([
  ["gh", `p_${random(36)}`],
  ["github", `_pat_${random(22)}_${random(59)}`],
  ["gl", `pat-${random(20)}`],
  ["sk", `-ant-api03-${random(90)}-_AA`],
  ["sk", `-${random(48)}`],
  ["sk", `_live_${random(24)}`],
  ["AK", `IA${random(16).toUpperCase()}`],
  ["AI", `za${random(35)}`],
  ["xo", `xb-123456789-${random(24)}`],
  ["np", `m_${random(36)}`],
  ["h", `f_${random(34)}`],
  ["ey", `J${random(20)}.eyJ${random(30)}.${random(43)}`],
  ["gl", `agent-${random(50)}`],
  ["gl", `pat-${random(30)}.01a1b2c3d`],
  ["dp", `.pt.${random(43)}`],
  ["da", `pi${random(32)}-2`],
  ["S", `K${random(32)}`],
  ["fm", `2_${random(60)}+/${random(60)}==`],
  ["ops", `_eyJ${random(150)}`],
  ["sha256", `~${random(43)}`],
  ["pscale", `_pw_${random(43)}`],
  ["A3", "-ABC123-DEF456-GHJ78-KLM90-NPQ12-RST34"],
  ["abc8", `Q~${random(34)}`],
  ["4b", `1d${random(38)}`],
  ["s", `.${random(24)}`],
  [random(14), `.atlasv1.${random(67)}`],
  ["pat", `${random(14)}.${random(64).toLowerCase()}`],
])("a token that starts with %s is masked", (start, rest) => {
  expect(mask(`got (${start}${rest}) back`)).toBe("got ([masked]) back");
  expect(mask(`"a\\n${start}${rest}" b%3D${start}${rest}`)).toBe('"a\\n[masked]" b%3D[masked]');
});

test.each([
  "postgres://me:§@db:5432/app",
  "redis://:§@db",
  "curl -H 'Authorization: Bearer §' host",
  "> authorization: Basic §",
  '{"Authorization": "§"}',
  "X-Api-Key: §",

  "PASSWORD=§ make",
  "PGPASSWORD=§ psql",
  "export AWS_SECRET_ACCESS_KEY='§'",
  "DB_PASS=§",
  "STRIPE_KEY=§",
  "aws_secret_access_key = §",
  "//registry.npmjs.org/:_authToken=§",
  "login --password § --verbose",
  'login --client-secret "§"',
  "login --token=§ now",
  "mysql -u root -p§ app",
  "sshpass -p § ssh host",
  "echo § | sudo -S ls",
  "<password>§</password>",
  "CREATE USER a WITH PASSWORD '§';",
  "CREATE USER a IDENTIFIED BY '§';",
  "docker login -u me -p § host",
  "curl -s -u me:§ host",
  "curl host \\\n  --user 'me:§'",
  "openssl rsa -passin pass:§",
  "machine host login me password §",
  '{"user":"me","password":"§","port":1}',
  '{\\"apiKey\\": \\"§\\"}',
  "{ accessToken: '§', id: 1 }",
  "db:\n  password: §\n  port: 1",
  "GET /a?access_token=§&page=2",
  "Server=db;Password=§;Port=1",
  "GITHUB_TOKEN_WORK=§; mysql -p§; login --token §; make",
  "SECRET_KEY_BASE=§",
  "PASSWORD=$'§'",
  "{user: me, password: §, port: 1}",
  "password: |\n  §\nport: 1",
  "Error: invalid token: §",
  "failed to log in with password: §",
  '{"auths":{"host":{"auth":"§"}}}',

  "- name: DB_PASSWORD\n  value: §\n- name: PORT\n  value: 80",
  "- value: 80\n  name: PORT\n- value: '§'\n  name: API_TOKEN\n- value: b\n  name: A",
  "- name: API_TOKEN\n  value: >-\n    §\n- name: A\n  value: b",
  "   - name: API_TOKEN\n-    value: §\n+    value: §",
  "env: [{name: API_TOKEN, value: §}, {name: A, value: b}]",
  '[{"name":"DB_PASSWORD","value":"§"},{"value":"b","name":"A"}]',
  '{\n  "value": "§",\n  "name": "DB_PASSWORD"\n}',
  '"{\\"name\\":\\"DB_PASSWORD\\",\\"value\\":\\"§\\"}"',
  "{'key': 'apiKey', 'value': '§'}",
  '{"Name": "/prod/db/password", "Type": "SecureString", "Value": "§"}',
  "ParameterKey=DBPassword,ParameterValue=§ ParameterKey=Size,ParameterValue=large",
  'env {\n  name  = "DB_PASSWORD"\n  value = "§"\n}',
  '<add key="Password" value="§"/><add key="A" value="b"/>',
  "<property><name>db.password</name><value>§</value></property>",
  "EnvVar{Name:DB_PASSWORD,Value:§,ValueFrom:nil,}",

  '["login", "--password", "§", "host"]',
  '["--token","§"]',
  '["--password=§"]',
  '[\n  "--api-key",\n  "§"\n]',
  '"[\\"--password\\",\\"§\\"]"',
  "Command '['mysql', '-u', 'root', '-p§']' returned non-zero exit status 1.",
  '["docker", "login", "-p", "§"]',
  '["curl", "-u", "me:§"]',
  "args:\n  - --password\n  - §\n  - --verbose",
  'args:\n  - "--password"\n  - "§"',
  "command:\n- redis-cli\n- -a\n- §",
  "login --password \\\n  §",
  "keytool -list -storepass §",
  "ldapsearch -x -w §",
  "gh secret set NAME --body §",
  "kubectl create secret generic db --from-literal=a=§ --from-literal=b=§",

  "echo § | docker login -u me --password-stdin",
  'echo -n "§"|helm registry login --password-stdin host',
  "printf '%s\\n' '§' | tr -d x | podman login --password-stdin",
  "echo § |\n  docker login \\\n  --password-stdin",
  "ssh host 'echo § | docker login --password-stdin'",
  "echo start; echo § | gh auth login --with-token && echo done",
  "gh auth login --with-token <<< §",
  "gh auth login --with-token <<<'§'",
  "gh auth login --with-token < <(echo §)",
  "docker login --password-stdin <<EOF\n§\nEOF\necho done",
  "echo § | gpg --batch --passphrase-fd 0 -d file",
  "sudo -kS ls <<< §",
  "echo § | docker secret create db -",

  "set -gx API_TOKEN §",
  "set --universal --export db_password '§'; make",
  "set API_TOKEN §",
  "setenv STRIPE_KEY §",
  "ENV NPM_TOKEN §",
  "aws configure set aws_secret_access_key §",
  "npm config set //registry.npmjs.org/:_authToken §",
  "tool config --password § now",
  "kubectl config set-credentials me --token §",
  "git config --global github.token §",

  "db.example.org:5432:app:me:§",
  "*:*:*:postgres:§\nlocalhost:5433:*:me:§",
  "backup/pgpass:localhost:5432:app:me:§",
  "echo 'localhost:5432:app:me:§' >> file",
  "machine host password § login me",
  "machine host\n  login me\n  password §",
  "default login me password §",
  "  password §",

  "apiVersion: v1\ndata:\n  a: §\n  b.txt: '§'\nkind: Secret\nmetadata:\n  name: db",
  "kind: Secret\nstringData:\n  config: |\n    §\n\n    §\ntype: Opaque",
  "kind: ConfigMap\ndata:\n  a: b\n---\nkind: Secret\ndata:\n  a: §\n---\ndata:\n  a: b\nkind: ConfigMap",
  "items:\n- data:\n    a: §\n  kind: Secret\n- data:\n    a: b\n  kind: ConfigMap\nkind: List",
  "kind: SecretList\nitems:\n- data:\n    a: §",
  " kind: Secret\n data:\n-  a: §\n+  a: §",
  "     1\tkind: Secret\n     2\tdata:\n     3\t  a: §",
  '{\n  "data": {\n    "a": "§"\n  },\n  "kind": "Secret",\n  "metadata": {"name": "db"}\n}',
  '{"kind":"List","items":[{"kind":"Secret","stringData":{"a":"§"}},{"data":{"a":"b"},"kind":"ConfigMap"}]}',
  'kind: Secret\nmetadata:\n  annotations:\n    applied: |\n      {"data":{"a":"§"},"kind":"Secret"}',
  '{"applied": "{\\"data\\":{\\"a\\":\\"§\\"},\\"kind\\":\\"Secret\\"}\\n"}',
  `kubectl patch secret db -p '{"stringData":{"a":"§"}}'`,
])("the secret in %j is masked", (form) => {
  for (const secret of ["hun" + "ter2", "p@ss-W0rd!"]) {
    expect(mask(form.replaceAll("§", secret))).toBe(form.replaceAll("§", "[masked]"));
  }
});

test.each([
  ['password: "two words"', 'password: "[masked]"'],
  ["password: swordfish", "password: [masked]"],
  ["{password: swordfish, a: 1}", "{password: [masked], a: 1}"],
  ["password: not-so-hidden", "password: [masked]"],
  ["password: ab'cd", "password: [masked]"],
  ["password: SuperSecret was sent", "password: [masked] was sent"],
  ["bad token: a1B2c3D4: expired", "bad token: [masked] expired"],
  ["failed to log in with password: swordfish", "failed to log in with password: [masked]"],
  ["password: 123456", "password: [masked]"],
  ["- name: DB_PASSWORD\n  value: two words", "- name: DB_PASSWORD\n  value: [masked]"],
  ["set -x PASSWORD swordfish", "set -x PASSWORD [masked]"],
  ["PASSWORD='it'\\''s' make", "PASSWORD='[masked]' make"],
  ["Cookie: id=1; b=2", "Cookie: [masked]"],
  [`a\n${pem("BEGIN")}\n${BODY}\n${pem("END")}\nb`, `a\n${pem("BEGIN")}\n[masked]\n${pem("END")}\nb`],
  [`${BODY}\n${pem("END")}\nb`, `[masked]\n${pem("END")}\nb`],
  [`${pem("BEGIN")}\n${BODY}\nerror: cut off`, `${pem("BEGIN")}\n[masked]\nerror: cut off`],
  [`"${pem("BEGIN")}\\n${random(64)}\\n${pem("END")}"`, `"${pem("BEGIN")}[masked]${pem("END")}"`],
  [`web | ${random(64)}\nweb | ab==\nweb | ${pem("END")}`, `[masked]\nweb | ${pem("END")}`],
])("%j is masked", (text, masked) => {
  expect(mask(text)).toBe(masked);
  expect(mask(masked)).toBe(masked);
});

test.each([
  "main.c:3:10: fatal error: zlib.h: No such file or directory",
  "commit 977b928e3f1c4a5d6b7e8f9a0b1c2d3e4f5a6b7c",
  "id 8c15deee-0388-43a0-95d8-a69a4e40ef2c",
  "/home/me/task-runner-with-a-very-long-name/sk-learn/token.ts:12:3",
  "password: authentication failed",
  'FATAL: password authentication failed for user "me"',
  "unexpected token: ;",
  "SyntaxError: Unexpected token: 'else'",
  "cat: /etc/passwd: Permission denied",
  "passwd: Authentication token manipulation error",
  "[sudo] password for me:",
  "Password:\nnext",
  "Authorization: required",
  "error: --token is required",
  "usage: login [--password PASSWORD] [--token <token>]",
  "docker login --password-stdin host",
  "docker run -u 1000:1000 -p 80:80 image",
  "mysql -p app",
  "mkdir -p build",
  "PWD=/home/me OLDPWD=/tmp max_tokens=100 sort_key=name CACHE_KEY=v1",
  'TOKEN=$GITHUB_TOKEN PASSWORD="$(pass show db)" SECRET=',
  "function login(password: string, token: Token<T>) {",
  "const token = await getToken();",
  "if (token == null) token = this.next();",
  "ssh://git@host:22/repo http://localhost:3000/@scope/pkg",
  "--- PASS: TestLogin (0.01s)",
  "secret: true",
  `expected a file that starts with ${pem("BEGIN")}\nbut it is empty`,
  "- name: DB_PASSWORD\n  valueFrom:\n    secretKeyRef:\n      name: db\n      key: password\n- name: A\n  value: b",
  "- name: TOKEN_FILE\n  value: /run/token",
  "kind: ConfigMap\ndata:\n  note: Secret\nspec:\n  ref:\n    kind: Secret",
  '["login", "--password", "--verbose"] ["mysql", "-p", "app"]',
  'echo "$TOKEN" | docker login --password-stdin',
  "echo $(pass show db) | docker login --password-stdin",
  "cat file | docker login --password-stdin || echo failed",
  "set -e API_TOKEN OTHER; set -gx API_TOKEN (pass show api); set -gx EDITOR vim",
  "app.log:1234:ERROR:root:boom fd00:1234:abcd:ef01:2:3:4:5",
  `commit 4b1d${"0a".repeat(18)} sha256:4b1d${"0a".repeat(30)}`,
])("%j is left alone", (text) => expect(mask(text)).toBe(text));

const DIAGNOSES = readFileSync(new URL("diagnoses.txt", import.meta.url), "utf8");

test.each(DIAGNOSES.trim().split("\n"))("the diagnosis %j is spared", (text) => expect(mask(text)).toBe(text));

test("a long secret is masked to its end", () => {
  const long = random(160).repeat(100);
  expect(mask(`TOKEN=${long} "secret": "${long}" token: ${long}`)).toBe(
    'TOKEN=[masked] "secret": "[masked]" token: [masked]',
  );
});

test.each(["API_TOKEN", "PGPASSWORD", "db_pass", "pass", "STRIPE_KEY", "myApiKey", "GH_TOKEN_WORK", "VAULT_SECRET_ID"])(
  "the value of %s is masked wherever it appears",
  (name) => {
    const value = 'a b/"c+1';
    const forms = [value, encodeURIComponent(value), JSON.stringify(value).slice(1, -1), btoa(value)];
    expect(mask(forms.map((form) => `x${form}y`).join(), { variables: [[name, value]] })).toBe(
      forms.map(() => "x[masked]y").join(),
    );
  },
);

test.each([
  ["a plain word only where it stands alone", "postgres", "postgres postgresql", "[masked] postgresql"],
  ["a short word only where it stands alone", "root", "root chroot", "[masked] chroot"],
  ["each of its lines", "first-line\n{\nsecond-line", "second-line {", "[masked] {"],
  ["a key that starts with a slash", "/aB3/xyz12345", "/aB3/xyz12345", "[masked]"],
  ["all of it, where a rule sees less", "one two", "PASSWORD=one two", "PASSWORD=[masked]"],
  ["without hiding a name from the rules", "password", "password=other1", "[masked]=[masked]"],
])("a variable's value is masked: %s", (_, value, text, masked) => {
  expect(mask(text, { variables: [["DB_PASSWORD", value]] })).toBe(masked);
});

test.each([
  ["USE_TOKEN", "true"],
  ["API_TOKEN", "3600"],
  ["API_TOKEN", ""],
  ["MAX_TOKENS", "128000"],
  ["SSH_AUTH_SOCK", "/tmp/ssh-a1/agent.7"],
  ["GITHUB_TOKEN_FILE", "token.txt"],
  ["GOOGLE_APPLICATION_CREDENTIALS", "/home/me/key.json"],
  ["PWD", "/src"],
  ["OLDPWD", "/src"],
  ["PASSWORD_STORE_DIR", "store"],
  ["GIT_AUTHOR_NAME", "Some One"],
  ["key", "name"],
  ["fish_key_bindings", "fish_vi_key_bindings"],
])("%s=%s is no secret", (name, value) => {
  expect(mask(`see ${value}`, { variables: [[name, value]] })).toBe(`see ${value}`);
});

test("what the command line gives away is masked in its output", () => {
  expect(mask("+ login abc-123", { line: "TOKEN=abc-123 sh -x run" })).toBe("+ login [masked]");
  expect(mask("data:\n  a: Yg==", { line: "kubectl get secret db -o yaml | head" })).toBe("data:\n  a: [masked]");
});

// In quadratic time, each of these would outlast the test's deadline by minutes.
test.each([
  ...["value: ", "name: token value: |\n ", "token: |\n ", "{", '"data":{"a":', "data:\n a: b\n", "- ", '\\"', "%3Dey"],
  ...[
    "echo ",
    "echo a | sudo -S <<A\n",
    "--token ",
    "set -x ",
    "a:1234:",
    "machine a ",
    "token=$(",
    ">value=$(",
    'value=a"name":',
    "aaaa",
  ],
])("a secret is found after 1 MB of %j", { tags: ["thorough"] }, (unit) => {
  const text = `kind: Secret --with-token ${unit.repeat(1_000_000 / unit.length)}\n\nTOKEN=abc-123`;
  expect(mask(text, { line: text, variables: [["TOKEN", "aaaaaaaab"]] }).slice(-15)).toBe("\nTOKEN=[masked]");
});

test.each([
  ...[
    "a",
    " ",
    "\n",
    '"',
    "\\",
    "eyJ",
    "eyJaaaaaaaaa-",
    "://a:",
    "password",
    "password=",
    "token: a(",
    'token="\\',
    "/token:",
  ],
  ...[
    "mysql ",
    "curl -u",
    "curl \\\n",
    "--a-",
    "cookie:",
    "authorization: basic ",
    "login ",
    "a_key=",
    "A".repeat(50) + " ",
  ],
  ...[pem("BEGIN"), pem("END"), "npm config set "],
])("2 MB of %j takes linear time", { tags: ["thorough"] }, (unit) => {
  const text = unit.repeat(2_000_000 / unit.length);
  const began = performance.now();
  for (const hostile of [text, `${pem("BEGIN")}\n${text}!`]) mask(hostile);
  expect(performance.now() - began).toBeLessThan(8000);
});
