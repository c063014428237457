# Prepares new namespaces for a kubelet, and then runs its arguments there.
set -euo pipefail
ip link set lo up
ip address add "$NODE_ADDRESS/32" dev lo

# A kubelet would change the kernel's settings and the cgroups.
mount --bind /proc/sys /proc/sys
for path in /proc/sys /sys $(awk '$2 ~ "^/sys/fs/cgroup" {print $2}' /proc/mounts); do
  mount -o "remount,bind,ro,$(findmnt -no VFS-OPTIONS "$path" | tail -1 | sed 's/^r[wo]/ro/')" "$path"
done
for path in /run /var/lib /var/log /usr/libexec; do mount -t tmpfs none "$path"; done
exec "$@"
