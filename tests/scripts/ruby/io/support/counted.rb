file_local = $loads || 0
$loads = file_local + 1
