; Another agent may be running `jipsa mcp`, which locks the file. Tauri looks only for the app.

!macro NSIS_HOOK_PREINSTALL
  !insertmacro CheckIfAppIsRunning "$INSTDIR\jipsa.exe" "${PRODUCTNAME}"
!macroend

!macro NSIS_HOOK_PREUNINSTALL
  !insertmacro CheckIfAppIsRunning "$INSTDIR\jipsa.exe" "${PRODUCTNAME}"
!macroend
