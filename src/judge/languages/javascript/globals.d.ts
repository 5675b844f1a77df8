// Node's globals, untyped, so that a solution compiles without Node's own declarations.
declare var console: any, process: any, require: any, module: any, exports: any, Buffer: any;
declare var performance: any, setTimeout: any, __dirname: string, __filename: string;
declare function structuredClone<Value>(value: Value): Value;
// What the harness supplies where it is installed.
declare var _: any;
declare var Queue: new <Item = any>(...how: any[]) => any;
type Queue<Item = any> = any;
declare var Deque: new <Item = any>(...how: any[]) => any;
type Deque<Item = any> = any;
declare var PriorityQueue: new <Item = any>(...how: any[]) => any;
type PriorityQueue<Item = any> = any;
declare var MinPriorityQueue: new <Item = any>(...how: any[]) => any;
type MinPriorityQueue<Item = any> = any;
declare var MaxPriorityQueue: new <Item = any>(...how: any[]) => any;
type MaxPriorityQueue<Item = any> = any;
