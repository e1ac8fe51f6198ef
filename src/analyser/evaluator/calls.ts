// Calls: to the script's own functions and classes, to methods, and to libraries.
import { callLibrary, callMethod, isClient } from "../library/index.ts";
import { UNKNOWN } from "../value.ts";
import { receiversAmong, waysToCall } from "./fan-out.ts";
import { memberOf } from "./members.ts";
import { containerBehind, fillContainer, isContainer, makeContainer } from "./own-containers.ts";
import type { Arguments, Closure, Process, Thing, Value } from "./state.ts";
import { isStrained, summarised } from "./summaries.ts";
import { inherited, newThing, setField } from "./things.ts";
import {
  ANY,
  isCallable,
  isNone,
  join,
  joinAll,
  make,
  NONE,
  orAny,
  thingValue,
  weightOfValue,
} from "./values.ts";
import { takeEach } from "./ways.ts";

/** Evaluates a function's body. */
export type Enter = (process: Process, closure: Closure, args: Arguments, self: Value | undefined) => Value;

const prepend = (first: Value, args: Arguments): Arguments => ({ ...args, list: [first, ...args.list] });

const classOf = ({ things }: Value): Value =>
  make(
    undefined,
    things.flatMap((thing) =>
      thing.kind === "instance" ? thing.parents.filter(({ kind }) => kind !== "handle") : thing,
    ),
    false,
  );

/** An object of a subclass of a library's client inherits from such a client. */
const clientOf = (thing: Thing | undefined): Thing | undefined =>
  thing?.kind === "instance" ? thing.parents.find(({ kind }) => kind === "handle") : undefined;

/** The calls of a program, given the way to evaluate a body. */
export class Calls {
  constructor(private readonly enter: Enter) {}

  private closure(process: Process, closure: Closure, args: Arguments, self: Value | undefined): Value {
    const { receives } = closure.definition;
    const isClass = self?.things[0]?.kind === "class";
    const first =
      self && (receives === "class" ? classOf(self) : receives === "first" && !isClass ? self : undefined);
    const own = typeof receives === "object" ? self : undefined;
    const result = summarised(process, closure, first ? prepend(first, args) : args, own, (given) =>
      this.enter(process, closure, given, own),
    );
    // A bundler's helper copies an imported library key by key, which comes to the library itself.
    const [library] = args.list[0]?.things ?? [];
    const isCopy =
      library?.kind === "library" &&
      args.list.length <= 2 &&
      result.things.some(({ kind }) => kind === "record");
    return isCopy && library.path !== undefined && process.modules.has(library.path)
      ? thingValue(library)
      : result;
  }

  private setFields(process: Process, type: Thing, self: Value, depth = 0): void {
    for (const parent of depth < 12 ? type.parents : []) this.setFields(process, parent, self, depth + 1);
    const closure = type.fields?.get("%fields")?.value.things[0]?.closure;
    if (closure) this.enter(process, closure, { list: [] }, self);
  }

  private inheritClient(
    process: Process,
    instance: Thing | undefined,
    base: Thing | undefined,
    args: Arguments,
  ): boolean {
    if (instance?.kind !== "instance" || base?.kind !== "library" || !isClient(base.path ?? "")) return false;
    instance.parents = [...instance.parents, ...this.one(process, base, args, undefined, true).things];
    return true;
  }

  private construct(process: Process, type: Thing, args: Arguments): Value {
    const { span } = process;
    const closure = type.closure ?? inherited(type, "constructor")?.value.things[0]?.closure;
    const build = (given: Arguments): Value => {
      const instance = process.heap.thing("instance", span.start);
      instance.parents = type.closure ? memberOf(process, thingValue(type), "prototype").things : [type];
      const self = thingValue(instance);
      const container = containerBehind(type);
      if (container) makeContainer(process, instance, container);
      if (type.kind === "class") {
        this.setFields(process, type, self);
        type.instance = instance;
      }
      if (closure) {
        const result = this.enter(
          process,
          closure,
          closure.definition.receives === "first" ? prepend(self, given) : given,
          self,
        );
        return result.things.length > 0 && type.closure ? result : self;
      }
      if (container) fillContainer(process, instance, container, given);
      if (container || this.inheritClient(process, instance, type.parents[0], given)) return self;
      const names = (type.items ?? []).map(({ text }) => text ?? "");
      for (const [at, value] of given.list.entries())
        setField(process, instance, names[at] ?? (at === 0 ? "message" : String(at)), value);
      for (const [name, value] of given.named ?? []) setField(process, instance, name, value);
      for (const name of names) {
        if (instance.fields?.has(name)) continue;
        const fallback = inherited(type, name);
        const value = join(fallback ? process.heap.read(fallback) : NONE, given.more ?? NONE);
        if (!isNone(value)) setField(process, instance, name, value);
      }
      const finish = inherited(type, "__post_init__");
      if (finish) this.apply(process, finish.value, { list: [] }, self);
      return self;
    };
    return closure
      ? summarised(process, closure, args, make(`new ${type.id}`, [], true), build)
      : build(args);
  }

  private one(
    process: Process,
    thing: Thing,
    args: Arguments,
    self: Value | undefined,
    constructs: boolean,
  ): Value {
    if (thing.native) return thing.native(args);
    if (thing.kind === "class" || (constructs && thing.closure)) return this.construct(process, thing, args);
    if (thing.closure) return this.closure(process, thing.closure, args, self);

    const special = thing.kind === "instance" ? inherited(thing, "__call__") : undefined;
    if (special) return this.apply(process, special.value, args, thingValue(thing));
    if (thing.path === undefined) return NONE;
    return callLibrary(
      {
        process,
        name: thing.path,
        receiver: thing.kind === "handle" ? thingValue(thing) : (self ?? ANY),
        args,
      },
      constructs,
    );
  }

  apply(process: Process, callee: Value, args: Arguments, self?: Value, constructs = false): Value {
    const { span, module } = process;
    const [only] = callee.things;
    if (!only) return callLibrary({ process, name: "", receiver: callee, args }, constructs);
    const run = (thing: Thing): Value => {
      const result = this.one(process, thing, args, self, constructs);
      process.span = span;
      process.module = module;
      return result;
    };
    if (callee.things.length === 1) return orAny(run(only));
    return orAny(takeEach(process, waysToCall(process, callee.things, args, run)));
  }

  /** The classes that an object which is not known may be of, if few have a method of this name. */
  private byName(process: Process, name: string, args: Arguments): Value {
    const classes = process.classesWith.get(name) ?? [];
    if (classes.length === 0 || classes.length > 2 || name.length < 4) return NONE;
    if (isStrained(process) && args.list.every((value) => weightOfValue(value) < 2)) return NONE;
    const call = (type: Thing) => (): Value => {
      const instance = type.instance ?? Object.assign(newThing(process, "instance"), { parents: [type] });
      return this.apply(process, type.fields?.get(name)?.value ?? NONE, args, thingValue(instance));
    };
    return takeEach(process, [
      ...classes.map((type) => ({ guard: "", run: call(type) })),
      { guard: "", run: NONE },
    ]);
  }

  private methodOfThing(
    process: Process,
    thing: Thing,
    name: string,
    args: Arguments,
    self: Value | undefined,
    constructs: boolean,
  ): Value {
    const receiver = thingValue(thing);
    const isOwn =
      thing.kind === "library" ||
      inherited(thing, name) !== undefined ||
      name.includes("\uFDD0") ||
      /^\d+$/.test(name);
    if (name === "constructor" && this.inheritClient(process, self?.things[0], thing, args)) return ANY;
    const instance = self?.things[0];
    if (instance?.kind === "instance" && isContainer(thing)) {
      if (name === "constructor") fillContainer(process, instance, thing, args);
      const own = name === "__setitem__" ? "set" : name;
      return callMethod({ process, name: own, receiver: thingValue(instance), args }) ?? ANY;
    }
    const client = clientOf(thing.kind === "library" ? self?.things[0] : isOwn ? undefined : thing);
    if (client) return this.methodOfThing(process, client, name, args, undefined, constructs);
    const builtin =
      !isOwn || thing.kind === "library" ? callMethod({ process, name, receiver, args }) : undefined;
    if (builtin) return builtin;
    const found = memberOf(process, receiver, name, true);
    if (
      found.things.some(
        (one) => isCallable(one) || (one.path !== undefined && one !== thing) || one.kind === "instance",
      )
    )
      return this.apply(
        process,
        found,
        args,
        thing.kind === "module" ? undefined : (self ?? receiver),
        constructs,
      );
    return (
      (isOwn ? callMethod({ process, name, receiver, args }) : undefined) ??
      callLibrary({ process, name: `${thing.path ?? ""}.${name}`, receiver, args }, constructs)
    );
  }

  method(
    process: Process,
    receiver: Value,
    name: string,
    args: Arguments,
    self?: Value,
    constructs = false,
  ): Value {
    const { text, things } = receiver;
    const { span, module } = process;
    const results = receiversAmong(process, things, name, args).map((thing) => {
      Object.assign(process, { span, module });
      return this.methodOfThing(process, thing, name, args, self, constructs);
    });
    if (things.length === 0 || text) {
      Object.assign(process, { span, module });
      const call = {
        process,
        name,
        receiver: things.length === 0 ? orAny(receiver) : make(text, [], false),
        args,
      };
      const known = callMethod(call);
      const own =
        known || things.length > 0 || (text ?? UNKNOWN) !== UNKNOWN ? NONE : this.byName(process, name, args);
      results.push(
        known ?? (isNone(own) ? callLibrary({ ...call, name: `.${name}` }, constructs) : join(own, ANY)),
      );
    }
    return orAny(joinAll(results));
  }
}
