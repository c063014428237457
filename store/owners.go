package store

import (
	"encoding/binary"
	"encoding/hex"
	"iter"
	"strconv"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/kubetick/kubetick/internal/state/stable"
)

// A UID looks random, but its last 48 bits hide the object's ID under a mask
// made from its first 32. Finding an owner then needs no index of UIDs.
const (
	uidLength = 36
	idMask    = 1<<48 - 1
)

func (s *Store) spell(id ID) (text [uidLength]byte) {
	var raw [16]byte
	random := stable.Mix(s.seed, uint64(id))
	binary.BigEndian.PutUint64(raw[:], random)
	binary.BigEndian.PutUint64(raw[8:], stable.Mix(0, random>>32)^uint64(id))
	raw[6], raw[8] = raw[6]&0x0f|0x40, raw[8]&0x3f|0x80 // UUID version 4
	hex.Encode(text[:], raw[:4])
	hex.Encode(text[9:], raw[4:6])
	hex.Encode(text[14:], raw[6:8])
	hex.Encode(text[19:], raw[8:10])
	hex.Encode(text[24:], raw[10:])
	text[8], text[13], text[18], text[23] = '-', '-', '-', '-'
	return text
}

func (s *Store) spells(id ID, uid types.UID) bool {
	text := s.spell(id)
	return string(text[:]) == string(uid)
}

// NextUID returns the UID that is due to the next object to be created.
func (s *Store) NextUID() types.UID {
	text := s.spell(s.lastID + 1)
	return types.UID(text[:])
}

// Random returns a number that depends on the seed, on how many objects have been created, and on salt.
func (s *Store) Random(salt uint64) uint64 {
	return stable.Mix(stable.Mix(^s.seed, uint64(s.lastID)), salt)
}

func (s *Store) identify(id ID, obj Object) {
	if uid := obj.GetUID(); uid == "" {
		text := s.spell(id)
		obj.SetUID(types.UID(text[:]))
	} else if !s.spells(id, uid) {
		s.foreignUIDs.Set(uid, id)
	}
}

// IDOf returns the ID of the object that has or had a UID, or else zero.
func (s *Store) IDOf(uid types.UID) ID {
	if id, ok := s.foreignUIDs.Get(uid); ok {
		return id
	}
	return s.speller(uid)
}

// Reserve sets aside a UID of another cluster, whether or not its object is to come. The store never gives it out.
func (s *Store) Reserve(uid types.UID) {
	id := s.IDOf(uid)
	if _, exists := s.Get(id); uid != "" && !exists && !s.Foreign(uid) {
		s.foreignUIDs.Set(uid, 0)
		s.lastID = max(s.lastID, id) // That cluster may have had this seed.
	}
}

// Foreign reports whether a UID is from another cluster. If [Store.IDOf] is zero too, its object stayed there.
func (s *Store) Foreign(uid types.UID) bool {
	_, foreign := s.foreignUIDs.Get(uid)
	return foreign
}

// speller returns the ID whose own UID this is, or zero.
func (s *Store) speller(uid types.UID) ID {
	if len(uid) != uidLength {
		return 0
	}
	head, _ := strconv.ParseUint(string(uid[:8]), 16, 64)
	tail, _ := strconv.ParseUint(string(uid[24:]), 16, 64)
	if id := ID((stable.Mix(0, head) ^ tail) & idMask); s.spells(id, uid) {
		return id
	}
	return 0
}

func (s *Store) link(id ID, owners []metav1.OwnerReference) (controller ID) {
	for _, ref := range owners {
		if owner := s.IDOf(ref.UID); owner != 0 {
			s.dependents.Add(owner, id)
			if ref.Controller != nil && *ref.Controller {
				controller = owner
			}
		}
	}
	return controller
}

func (s *Store) unlink(id ID, owners []metav1.OwnerReference) {
	for _, ref := range owners {
		s.dependents.Delete(s.IDOf(ref.UID), id)
	}
}

// Dependents yields, oldest first, the objects that have a reference to an
// owner, which may be gone. Do not write to the store while ranging over it.
func (s *Store) Dependents(owner ID) iter.Seq[Entry] { return s.resolve(s.dependents.Members(owner)) }
