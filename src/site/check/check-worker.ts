import { serve } from '../pool.js'
import { checkTask } from './task.js'

export default serve(checkTask)
