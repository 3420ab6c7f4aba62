// Package user keeps a player's options and saves in the folder that their system has for such things.
//
// [FolderFor] finds the game's [Folder]. [LoadOptions] gives an app the window, the volumes and the
// bindings of the last run, with any options of the game's own, and [StoreOptions] writes them.
// [Folder.WriteSave] and [Folder.ReadSave] keep saves, each under the name of a slot.
package user
