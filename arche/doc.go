// Package arche is Throng's store and scheduler: an archetype ECS whose queries run as parallel
// jobs, with the same result on any number of cores.
//
// # Making entities
//
// A [World] holds entities, and any Go type is a component. Use [World.Spawn], [World.Add],
// [World.Remove], [World.Despawn] and [World.Clone], or their batch forms, with components wrapped
// in [With]. Outside systems, [Get] and [Edit] reach one entity and [World.Query] reaches many.
// [Traits] and the interfaces beside it change how a type is treated.
//
// # Writing a system
//
// A [System] has a Setup function that asks its [Scope] for handles and returns a [Job]. Asking for
// a handle is the declaration: it adds the query term and tells the scheduler what is touched.
//
//   - Components of the chunk: [Read], [Write], [MaybeRead], [MaybeWrite], [ReadShared].
//   - Filters: [Require], [Exclude], [Only], [Changed], [Due].
//   - How chunks are run: [Grain], [Serial], [Waves].
//   - Other entities: [Lookup], [LookupMut], and [LookupSources] for those with a [Relation] to one.
//   - Shared state: [ReadResource], [WriteResource], [Reduce], [PerWorker].
//   - Messages: [Emit], [Listen].
//   - Structural changes: [Defer], or [Scope.World] for a system that runs alone.
//
// Add systems with [World.AddSystems], then call [World.Step] for each tick and [World.Frame] for
// each drawn frame. [OnAdd], [OnRemove] and [OnDespawn] observe structural changes.
// The [GameClock] stops or slows the game while menus go on.
//
// # Rewinding and saving
//
// [World.Hash] digests the simulation and [World.Diff] explains a mismatch. [World.Snapshot] and
// [World.Restore] roll a world back; [World.Save] and [World.Load] move it between processes. All
// of them find state only in components, resources and unread events, so keep none in variables
// that a job captures. [World.Later] lets a system call them.
//
// # What is the player's own
//
// [Local], [Dress], [KeepResource] and [World.SetSkipped] let one machine show what others don't,
// and still have their hash.
package arche
