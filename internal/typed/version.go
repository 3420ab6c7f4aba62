package typed

import "math"

// CheckVersion refuses a file whose "version" is above newest, and says to update its reader, such as
// "engine". Call it first, since a newer version explains any unknown key.
func (v *Value) CheckVersion(newest int64, reader string) error {
	member := v.Get("version")
	if member == nil {
		return nil
	}
	version, err := member.Int(1, math.MaxInt32)
	if err != nil || version <= newest {
		return err
	}
	return member.Errorf("the file is of version %d, and this %s reads up to %d; update the %s", version, reader, newest, reader)
}
