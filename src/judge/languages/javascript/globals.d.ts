// Node's globals, untyped, so that a solution compiles without Node's own declarations.
declare var console: any, process: any, require: any, module: any, exports: any, Buffer: any;
declare var performance: any, setTimeout: any, __dirname: string, __filename: string;
declare function structuredClone<Value>(value: Value): Value;
