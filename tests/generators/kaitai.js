// Compiles a JSON list of specifications on stdin, and prints the files or the error of each.
const compiler = require("kaitai-struct-compiler");

const specifications = JSON.parse(require("fs").readFileSync(0, "utf8"));
const compile = (specification) =>
  compiler.compile(process.argv[2], specification, null, false).then(
    (files) => ({ source: Object.values(files).join("\n") }),
    (error) => ({ error: String(error) }),
  );

Promise.all(specifications.map(compile)).then((results) => console.log(JSON.stringify(results)));
