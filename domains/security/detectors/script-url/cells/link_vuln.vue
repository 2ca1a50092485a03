<script setup>
const profile = await load();
</script>
<template>
  <a :href="profile.website">Site</a> <!-- expect: script-url -->
</template>
