// Package v1 holds the Go types of the Database resource, as kubebuilder lays them out.
package v1

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// AddToScheme adds these types to a scheme.
func AddToScheme(scheme *runtime.Scheme) error {
	version := schema.GroupVersion{Group: "db.example.com", Version: "v1"}
	scheme.AddKnownTypes(version, &Database{}, &DatabaseList{})
	metav1.AddToGroupVersion(scheme, version)
	return nil
}

// The types of a Database's conditions.
const (
	// Ready is true while every replica is ready on the version that was asked for.
	Ready = "Ready"
	// BackupOverdue is true once no scheduled backup has succeeded for 26 hours.
	BackupOverdue = "BackupOverdue"
)

// DatabaseSpec is what a user asks for.
type DatabaseSpec struct {
	// Version is the tag of the postgres image. A backup is taken before it changes.
	Version  string `json:"version"`
	Replicas int32  `json:"replicas,omitempty"`
	// BackupSchedule is a cron schedule that comes round at least daily.
	BackupSchedule string `json:"backupSchedule,omitempty"`
}

// DatabaseStatus is what the operator last saw.
type DatabaseStatus struct {
	// Version is the last that ran on every replica.
	Version        string             `json:"version,omitempty"`
	ReadyReplicas  int32              `json:"readyReplicas,omitempty"`
	LastBackupTime *metav1.Time       `json:"lastBackupTime,omitempty"`
	Conditions     []metav1.Condition `json:"conditions,omitempty"`
}

// A Database is a replicated PostgreSQL server with backups.
type Database struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   DatabaseSpec   `json:"spec"`
	Status DatabaseStatus `json:"status,omitzero"`
}

// DatabaseList is a list of Databases.
type DatabaseList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []Database `json:"items"`
}

// DeepCopy returns a copy that shares nothing.
func (in *Database) DeepCopy() *Database {
	out := *in
	in.DeepCopyInto(&out.ObjectMeta)
	out.Status.LastBackupTime = in.Status.LastBackupTime.DeepCopy()
	out.Status.Conditions = slices.Clone(in.Status.Conditions)
	return &out
}

// DeepCopyObject implements runtime.Object.
func (in *Database) DeepCopyObject() runtime.Object { return in.DeepCopy() }

// DeepCopyObject implements runtime.Object.
func (in *DatabaseList) DeepCopyObject() runtime.Object {
	out := &DatabaseList{TypeMeta: in.TypeMeta, ListMeta: *in.DeepCopy()}
	for i := range in.Items {
		out.Items = append(out.Items, *in.Items[i].DeepCopy())
	}
	return out
}
